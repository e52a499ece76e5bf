// The few materials that everything is made of, and meshes that use them.

import * as THREE from "three";
import { between, seed } from "./random.ts";
import type { Shapes } from "./shapes.ts";

export const matte = new THREE.MeshLambertMaterial({ vertexColors: true });
export const glossy = new THREE.MeshPhongMaterial({ vertexColors: true, shininess: 60, specular: "#303030" });
export const glowing = new THREE.MeshBasicMaterial({ vertexColors: true });

/** For marks that lie on the ground. */
export const decal = new THREE.MeshBasicMaterial({
  vertexColors: true,
  transparent: true,
  depthWrite: false,
  polygonOffset: true,
  polygonOffsetFactor: -2,
  polygonOffsetUnits: -2,
});

/** The side of the square that the ground's grain repeats over, in m. */
const grainSize = 14;

/** A faint speckle, without which a plain road gives no sense of speed. */
function grain(): THREE.Texture {
  const size = 128;
  seed(1);
  const texels = new Uint8Array(4 * size * size);
  for (let i = 0; i < texels.length; i += 4) texels.fill(between(228, 255), i, i + 4);
  const texture = new THREE.DataTexture(texels, size, size);
  texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  texture.magFilter = THREE.LinearFilter;
  texture.minFilter = THREE.LinearMipmapLinearFilter;
  texture.generateMipmaps = texture.needsUpdate = true;
  return texture;
}

/** Paint on level ground ignores depth, so each coat covers the last and none can flicker. */
const coat = { depthFunc: THREE.AlwaysDepth };
const speckle = grain();
const groundPaint = new THREE.MeshLambertMaterial({ ...coat, vertexColors: true, map: speckle });

/** It is a quarter of the work where WebGL runs in software. */
export function showGrain(isShown: boolean): void {
  const map = isShown ? speckle : null;
  if (groundPaint.map !== map) Object.assign(groundPaint, { map, needsUpdate: true });
}

/** What is drawn before all solid things, in this order. */
export const layers = { sky: -5, field: -4, pavement: -3, paint: -2, signs: -1 };

export function solidMesh(shapes: Shapes, material: THREE.Material = matte): THREE.Mesh {
  const mesh = new THREE.Mesh(shapes.geometry(), material);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

export function groundMesh(shapes: Shapes, layer = layers.paint): THREE.Mesh {
  const geometry = shapes.geometry();
  const { position } = geometry.attributes;
  const uv = new Float32Array(2 * position.count).map((_, i) => position.getComponent(i >> 1, 2 * (i & 1)) / grainSize);
  const mesh = new THREE.Mesh(geometry.setAttribute("uv", new THREE.BufferAttribute(uv, 2)), groundPaint);
  mesh.receiveShadow = true;
  mesh.renderOrder = layer;
  return mesh;
}

/** An upright line of text, `height` m high, that faces +z. */
export function lettering(text: string, height: number, color: string) {
  const font = "italic 800 96px Inter, sans-serif";
  const context = new OffscreenCanvas(1, 128).getContext("2d") as OffscreenCanvasRenderingContext2D;
  const { canvas } = context;
  context.font = font;
  canvas.width = context.measureText(text).width + 48;
  Object.assign(context, { font, fillStyle: "white", textAlign: "center" });
  context.fillText(text, canvas.width / 2, 99);

  const alphaMap = new THREE.CanvasTexture(canvas);
  alphaMap.premultiplyAlpha = true;
  alphaMap.anisotropy = 4;
  const material = new THREE.MeshLambertMaterial({ color, alphaMap, transparent: true, depthWrite: false });
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry((height * canvas.width) / canvas.height, height), material);
  mesh.receiveShadow = true;
  mesh.userData.outlined = false;
  return mesh;
}

/** Text on the ground, the right way up for a car that heads along +z. */
export function groundLettering(text: string, x: number, z: number, height: number, color: string): THREE.Mesh {
  const mesh = lettering(text, height, color);
  // Blended by hand, since what is marked transparent is drawn after the cars.
  Object.assign(mesh.material, { ...coat, transparent: false, blending: THREE.CustomBlending });
  mesh.position.set(x, 0, z);
  mesh.rotation.set(-Math.PI / 2, 0, Math.PI);
  mesh.renderOrder = layers.signs;
  return mesh;
}

/** Frees what an object holds on the graphics card. Whatever is drawn again is sent again. */
export function release(object: THREE.Object3D): void {
  object.removeFromParent();
  object.traverse((part) => {
    if (part instanceof THREE.InstancedMesh) part.dispose();
    if (!(part instanceof THREE.Mesh)) return;
    const { geometry, material } = part as THREE.Mesh;
    geometry.dispose();
    for (const value of [material].flat().flatMap((each): unknown[] => Object.values(each)))
      if (value instanceof THREE.Texture) value.dispose();
  });
}
