import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "camber";
import * as THREE from "three";
import { near, nearVector, run } from "./support.ts";

const zUp = await load();
const yUp = await load({ up: "y" });

/** A seeded number from -1 to 1. */
let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 1073741823.5 - 1;

function interleaved(geometry: THREE.BufferGeometry): THREE.BufferGeometry {
  const { position } = geometry.attributes;
  const buffer = new THREE.InterleavedBuffer(new Float32Array(5 * position.count), 5);
  const attribute = new THREE.InterleavedBufferAttribute(buffer, 3, 2);
  for (let i = 0; i < position.count; i++) attribute.setXYZ(i, position.getX(i), position.getY(i), position.getZ(i));
  return geometry.clone().setAttribute("position", attribute);
}

test("three.js ground is where three.js's own rays find it", () => {
  const sphere = new THREE.SphereGeometry(4, 12, 8);
  const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
  const part = sphere.clone();
  part.setDrawRange(60, 240);
  const instances = new THREE.InstancedMesh(sphere, material, 3);
  for (let i = 0; i < 3; i++) instances.setMatrixAt(i, new THREE.Matrix4().makeRotationZ(i).setPosition(3 * i, 0, i));
  const meshes = [sphere, sphere.toNonIndexed(), interleaved(sphere), part].map(
    (each) => new THREE.Mesh(each, material),
  );

  for (const mesh of [...meshes, instances]) {
    const group = new THREE.Group().add(mesh, new THREE.Line(sphere.clone().scale(9, 9, 9)));
    for (const object of [group, mesh]) {
      object.position.set(random(), 5 * random(), random());
      object.rotation.set(random(), random(), random());
      object.scale.set(1.5, -1, 1.2);
    }
    using ground = yUp.threeGround(group);
    let hits = 0;
    for (let i = 0; i < 100; i++) {
      const from = new THREE.Vector3(9 * random(), 99, 9 * random());
      const hit = new THREE.Raycaster(from, new THREE.Vector3(0, -1, 0)).intersectObject(mesh).at(0);
      const sample = ground.at(from);
      assert.equal(sample.found, hit !== undefined);
      if (hit) near(sample.height, hit.point.y, 2e-3);
      hits += Number(sample.found);
    }
    assert.ok(hits > 10);
  }
});

test("each mesh may have its own surface, or be left out", () => {
  const scene = new THREE.Scene();
  ["road", "ice", "tree"].forEach((name, i) => {
    scene.add(Object.assign(new THREE.Mesh(new THREE.BoxGeometry().translate(2 * i, 0, 0)), { name }));
  });
  using ground = yUp.threeGround(scene, {
    surfaceOf: ({ name }) => (name === "tree" ? null : name === "ice" ? { friction: 0.125 } : undefined),
  });
  assert.equal(ground.at({ x: 0, z: 0 }).surface.friction, 1);
  assert.equal(ground.at({ x: 2, z: 0 }).surface.friction, 0.125);
  assert.equal(ground.at({ x: 4, z: 0 }).found, false);
  near(ground.at({ x: 0, z: 0 }, 0).height, -0.5, 1e-6);
  near(zUp.threeGround(new THREE.BoxGeometry(1, 1, 3)).at({ x: 0, y: 0 }).height, 1.5, 1e-6);
});

test("a heightfield's columns run along x, whichever axis is up", () => {
  const field = {
    columns: 3,
    rows: 2,
    heights: Float32Array.of(0, 1, 2, 10, 11, 12),
    surfaces: [{}, { tag: 5 }],
    cellSurfaces: Uint16Array.of(0, 1),
  };
  const samples = [
    zUp.heightfieldGround({ ...field, cell: { x: 2, y: 4 }, origin: { x: 0, y: 8, z: 100 } }).at({ x: 3, y: 9 }),
    yUp.heightfieldGround({ ...field, cell: { x: 2, z: 4 }, origin: { x: 0, y: 100, z: 8 } }).at({ x: 3, z: 9 }),
  ];
  for (const { height, surface } of samples) {
    near(height, 104, 1e-4);
    assert.equal(surface.tag, 5);
  }
});

test("with y up, a drive has the same bits, in three.js's axes", () => {
  using zWorld = zUp.createWorld({ ground: zUp.planeGround({ slope: 0.1 }) });
  using yWorld = yUp.createWorld({ ground: yUp.planeGround({ slope: 0.1 }) });
  const zCar = zWorld.spawn({}, { position: { x: 1, y: 2 }, heading: 0.5, speed: 10 });
  const yCar = yWorld.spawn({}, { position: { x: 2, z: 1 }, heading: 0.5, speed: 10 });
  zCar.applyImpulse({ impulse: { x: 100, y: 200, z: 300 }, at: { x: 1, y: 0.5, z: 0 } });
  yCar.applyImpulse({ impulse: { x: 200, y: 300, z: 100 }, at: { x: 0.5, y: 0, z: 1 } });
  run(zWorld, 1);
  run(yWorld, 1);
  assert.equal(yWorld.hash(), zWorld.hash());
  nearVector(yWorld.gravity, { x: 0, y: -9.81, z: 0 }, 1e-6);

  const { position, orientation } = yCar.pose();
  const rotation = new THREE.Quaternion().copy(orientation);
  const { x, y, z } = zCar.pose().position;
  assert.deepEqual(position, { x: y, y: z, z: x });
  nearVector(
    new THREE.Vector3(0, 0, yCar.telemetry().forwardSpeed).applyQuaternion(rotation),
    yCar.motion().velocity,
    0.2,
  );
  near(new THREE.Euler().setFromQuaternion(rotation, "YXZ").y, yCar.telemetry().angles.yaw, 1e-5);
  const [frontLeft] = yCar.wheels();
  assert.ok(frontLeft.hub.x > 0 && frontLeft.hub.y < 0 && frontLeft.hub.z > 0);
  nearVector(
    new THREE.Vector3().copy(frontLeft.hub).applyQuaternion(rotation).add(position),
    frontLeft.pose.position,
    1e-4,
  );
});

test("a track is read from points, or from a file as people save it", () => {
  const corners = [
    [0, 0],
    [100.5, 0],
    [100.5, 80],
    [0, 80],
  ];
  const fromPoints = zUp.createTrack(corners.map(([x, y]) => ({ position: { x, y }, rightWidth: 4, leftWidth: 3 })));
  for (const [separator, point] of [",.", ";,"]) {
    const rows = corners.map((corner) => [...corner, 4, 3].map((n) => String(n).replace(".", point)).join(separator));
    assert.deepEqual(zUp.createTrack(rows.join("\r\n")).points(), fromPoints.points());
  }
  assert.deepEqual(
    [2.9, 3.1, -3.9].map((y) => fromPoints.onRoad({ x: 50, y })),
    [true, false, true],
  );
  assert.equal(zUp.trackGround(fromPoints, { grass: { tag: 9 } }).at({ x: 50, y: 40 }).surface.tag, 9);
  assert.throws(() => zUp.createTrack("0,0,4,3\n9,0,4,3\n9,0x10,4,3"), { code: "file", message: /:3:/ });
});
