// The scene of tests/data/every-model.toml, by the package's own calls.

import { load } from "camber";

export async function playEveryModel() {
  const camber = await load();
  const world = camber.createWorld();
  world.addWall({ from: { x: 40, y: -20 }, to: { x: 40, y: 100 } });
  camber.models.forEach((model, i) => {
    const car = world.spawn("roadster", { model, position: { x: 0, y: 10 * i }, speed: 15 });
    car.setControls({ throttle: 0.5, steer: 0.015625 });
  });
  world.spawn("roadster", { position: { x: 20, y: 81 } });
  for (let step = 0; step < 4 * 60; step++) world.step(1 / 60);
  return world.hash();
}
