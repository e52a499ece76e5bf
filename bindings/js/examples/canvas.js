// A race from above, on a 2D canvas.

import { load } from "camber";
import { playerInput } from "./keys.js";

const camber = await load();
const track = camber.createTrack("heron-park");
const world = camber.createWorld({ ground: camber.trackGround(track) });
const line = camber.drivingLine(track);
const plan = camber.createPlan(line, camber.createSkill("hatchback", { model: "planar", speedLimit: 15 }));

const player = world.spawn("roadster", { model: "planar", ...line.placementAt(-40) });
const rivals = [-10, -20, -30].map((distance) => ({
  vehicle: world.spawn("hatchback", { model: "planar", ...line.placementAt(distance) }),
  driver: camber.createDriver(),
  plan,
}));
const entrants = [{ vehicle: player }, ...rivals];
const traffic = camber.createTraffic();
const clock = camber.createFixedStep();
const shaper = camber.createInputShaper();
const camera = camber.createTopDownCamera();

const canvas = Object.assign(document.createElement("canvas"), { width: innerWidth, height: innerHeight });
const context = /** @type {CanvasRenderingContext2D} */ (document.body.appendChild(canvas).getContext("2d"));
const road = track.points();

/** @type {(screen: import("camber").Screen, poses: import("camber").Pose2[]) => void} */
function draw(screen, poses) {
  const scale = screen.pixelsPerMeter;
  context.reset();
  context.fillStyle = "#4d7c3f";
  context.fillRect(0, 0, canvas.width, canvas.height);
  for (const { position } of road) {
    const { x, y } = screen.spriteOf({ position }).center;
    context.lineTo(x, y);
  }
  context.closePath();
  context.lineWidth = (road[0].leftWidth + road[0].rightWidth) * scale;
  context.strokeStyle = "#3b3f45";
  context.stroke();
  context.setLineDash([3 * scale, 6 * scale]);
  context.lineWidth = 0.2 * scale;
  context.strokeStyle = "#ddd";
  context.stroke();

  poses.forEach((pose, i) => {
    const { center, rotation } = screen.spriteOf(pose);
    context.setTransform(scale, 0, 0, scale, center.x, center.y);
    context.rotate(rotation);
    context.fillStyle = i === 0 ? "#e8462d" : "#f2c94c";
    context.fillRect(-2, -0.85, 4, 1.7);
    context.fillStyle = "#22303c";
    context.fillRect(0.3, -0.7, 0.7, 1.4);
  });
}

const readPoses = () => entrants.map(({ vehicle }) => vehicle.pose2d());
let after = readPoses();
let before = after;
let lastTime = performance.now();

requestAnimationFrame(function frame(time) {
  const frameTime = Math.max(time - lastTime, 0) / 1000;
  lastTime = time;
  for (let due = clock.advance(frameTime); due > 0; due--) {
    player.setControls(shaper.shape(playerInput(), player.telemetry().forwardSpeed, clock.step));
    world.drive(entrants, clock.step, traffic);
    world.step(clock.step);
    [before, after] = [after, readPoses()];
  }

  const speed = player.telemetry().forwardSpeed;
  const poses = after.map((pose, i) => camber.blendPose2d(before[i], pose, clock.share));
  const view = camera.follow(poses[0].position, speed, frameTime);
  draw(camber.screenFor(view, { x: canvas.width, y: canvas.height }), poses);
  document.getElementsByTagName("output")[0].value = (3.6 * speed).toFixed(0);
  requestAnimationFrame(frame);
});
