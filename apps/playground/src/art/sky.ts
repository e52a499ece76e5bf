import * as THREE from "three";
import { layers } from "./meshes.ts";
import { colors } from "./palette.ts";
import { between, range, seed } from "./random.ts";
import { Shapes, type Point } from "./shapes.ts";

const distance = 900;

const toward = (angle: number, y: number, radius = distance): Point => [
  radius * Math.sin(angle),
  y,
  radius * Math.cos(angle),
];

function tintByHeight(geometry: THREE.BufferGeometry, tint: (color: THREE.Color, y: number) => THREE.Color) {
  const { position, color } = geometry.attributes;
  for (const i of range(position.count)) {
    const { r, g, b } = tint(new THREE.Color().fromBufferAttribute(color, i), position.getY(i));
    color.setXYZ(i, r, g, b);
  }
  return geometry;
}

function dome(): THREE.BufferGeometry {
  const inside = new THREE.SphereGeometry(distance, 16, 48).scale(-1, 1, 1);
  return tintByHeight(new Shapes().add(inside, colors.haze).geometry(), (color, y) =>
    color
      .lerp(new THREE.Color(colors.sky), THREE.MathUtils.smoothstep(y, -20, 150))
      .lerp(new THREE.Color(colors.zenith), THREE.MathUtils.smoothstep(y, 60, 520)),
  );
}

function clouds(): THREE.BufferGeometry {
  const shapes = new Shapes();
  for (const cloud of range(16)) {
    const [angle, y, size] = [0.39 * cloud + between(0, 0.25), between(120, 300), between(14, 26)];
    shapes.at(toward(angle, y), angle, () => {
      for (const puff of [-2, 2, -1, 1, 0]) {
        const radius = size * between(0.8, 1.2) * (1.3 - 0.3 * Math.abs(puff));
        const half = new THREE.CircleGeometry(radius, 5, 0, Math.PI).scale(1.5, 0.75, 1).rotateY(Math.PI);
        shapes.add(half.translate(1.2 * size * puff, 0, 0), puff % 2 ? "#eef5fc" : "white");
      }
    });
  }
  return shapes.geometry();
}

/** Peaks with a lit side and a shaded one, whose feet fade into the haze. */
function ridge(color: string, count: number, height: number): THREE.BufferGeometry {
  const shapes = new Shapes();
  const lit = new THREE.Color(color).lerp(new THREE.Color(colors.sun), 0.22);
  for (const peak of range(count)) {
    const [angle, tall] = [(2 * Math.PI * (peak + between(0, 0.8))) / count, height * between(0.45, 1)];
    const [spread, spur] = [between(1.3, 2) * ((2 * Math.PI) / count), between(-0.05, 0.05)];
    const [top, foot, inward] = [toward(angle, tall), toward(angle + spur, -8), toward(angle, 0, -1)];
    shapes.face([top, foot, toward(angle - spread, -8)], color, inward);
    shapes.face([top, foot, toward(angle + spread, -8)], lit, inward);
  }
  const haze = new THREE.Color(colors.haze);
  return tintByHeight(shapes.geometry(), (tint, y) => (y > 0 ? tint : tint.lerp(haze, 0.8)));
}

/** A backdrop of radius 1, to keep centered on the camera. Its parts are painted from back to front. */
export function sky(): THREE.Group {
  seed(5);
  const material = new THREE.MeshBasicMaterial({ vertexColors: true, fog: false, depthTest: false });
  const parts = [dome(), clouds(), ridge(colors.mountain, 34, 115), ridge(colors.hill, 40, 44)];
  return new THREE.Group().add(
    ...parts.map((geometry, i) =>
      Object.assign(new THREE.Mesh(geometry.scale(1 / distance, 1 / distance, 1 / distance), material), {
        renderOrder: layers.sky + i / 10,
      }),
    ),
  );
}
