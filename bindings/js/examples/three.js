// A car on hills that three.js made.

import { load } from "camber";
import * as THREE from "three";
import { playerInput } from "./keys.js";

/** @type {(geometry: THREE.BufferGeometry, color: string) => THREE.Mesh} */
const paint = (geometry, color) =>
  new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color, flatShading: true }));

const hills = paint(new THREE.PlaneGeometry(600, 600, 100, 100).rotateX(-Math.PI / 2), "#7aa653");
const points = hills.geometry.attributes.position;
for (let i = 0; i < points.count; i++)
  points.setY(i, 3 * Math.sin(points.getX(i) / 17) * Math.sin(points.getZ(i) / 23));

const camber = await load({ up: "y" });
const world = camber.createWorld({ ground: camber.threeGround(hills) });
const car = world.spawn("rally");
const poses = world.viewPoses([car]);
const clock = camber.createFixedStep();
const shaper = camber.createInputShaper();
const chase = camber.createChaseCamera({ distance: 7, height: 2.5 });

const body = paint(new THREE.BoxGeometry(1.45, 0.5, 4).translate(0, 0.1, 0), "#e8462d");
body.add(paint(new THREE.BoxGeometry(1.3, 0.45, 1.9).translate(0, 0.57, -0.3), "#22303c"));
const tires = car.wheels().map(({ radius }) => {
  return paint(new THREE.CylinderGeometry(radius, radius, 0.3, 12).rotateZ(Math.PI / 2), "#222");
});
body.add(...tires);

const sun = new THREE.DirectionalLight("white", 2.5);
sun.position.set(2, 1.5, -1);
const scene = new THREE.Scene().add(hills, body, sun, new THREE.AmbientLight("white", 1));
scene.add(new THREE.Mesh(hills.geometry, new THREE.MeshBasicMaterial({ color: "#4a6b30", wireframe: true })));
scene.background = new THREE.Color("#5f9bd1");
const camera = new THREE.PerspectiveCamera(60, innerWidth / innerHeight);
const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);

const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
  const frameTime = timer.update().getDelta();
  for (let due = clock.advance(frameTime); due > 0; due--) {
    car.setControls(shaper.shape(playerInput(), car.telemetry().forwardSpeed, clock.step));
    world.step(clock.step);
  }

  poses.blend(clock.share);
  body.position.fromArray(poses.positions);
  body.quaternion.fromArray(poses.orientations);
  car.wheels().forEach(({ hub, steer, rolled }, i) => {
    tires[i].position.copy(hub);
    tires[i].rotation.set(rolled, steer, 0, "YXZ");
  });
  const { eye, target } = chase.follow(poses.at(0), frameTime);
  camera.position.copy(eye);
  camera.lookAt(target.x, target.y, target.z);
  renderer.render(scene, camera);
  document.getElementsByTagName("output")[0].value = (3.6 * car.telemetry().forwardSpeed).toFixed(0);
});
