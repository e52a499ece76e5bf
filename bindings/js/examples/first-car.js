import { load } from "camber";

const camber = await load();
const world = camber.createWorld();
const car = world.spawn("roadster");
car.setControls({ throttle: 1, steer: 0.05 });
for (let step = 0; step < 300; step++) world.step(1 / 60);
console.log(car.pose().position, car.telemetry().forwardSpeed);
