import type { Camber } from "camber";
import { range } from "../art/random.ts";
import { rectangle } from "../art/shapes.ts";
import { dimensionsOf } from "../game/dimensions.ts";
import { blocks, buildingReach, cityBounds, cityScenery, pitch } from "./city.ts";
import { carsPerBlock, Commuters, commuterStart } from "./commuters.ts";
import { CrowdMeshes } from "./crowd-meshes.ts";
import { addWalls } from "./props.ts";
import type { Stage } from "./stage.ts";

export function traffic(camber: Camber): Stage {
  const world = camber.createWorld();
  for (const [x, z] of blocks) {
    const outline = rectangle(x, z, 2 * buildingReach, 2 * buildingReach);
    addWalls(world, [...outline, outline[0]]);
  }

  const spawns = range(blocks.length * carsPerBlock).map((car) => ({
    ...commuterStart(car),
    model: "bicycle" as const,
  }));
  const cars = world.spawnMany("hatchback", spawns);
  const crowd = { poses: world.viewPoses(cars), dimensions: dimensionsOf(cars[0].car()) };
  const commuters = new Commuters(crowd.poses, world.viewControls(cars));
  const meshes = new CrowdMeshes(crowd);
  // Those near a player get tires and springs, so that a crash looks right.
  const detail = camber.createLevelOfDetail(world, { fullWithin: 100, planarWithin: 250, vehiclesPerUpdate: 400 });
  detail.enroll(cars);

  let isBlended = false;
  return {
    world,
    object: cityScenery().add(meshes.object),
    bounds: cityBounds,
    extras: [],
    crowd,
    viewHeight: 48,
    showsPhysicsTime: true,
    startOf: (seat) => ({ position: { x: -2, z: -25 - 8 * seat } }),
    recover: ({ stance: { pose } }) => ({
      position: { x: pitch * Math.round(pose.position.x / pitch) - 2, z: pose.position.z },
      heading: 0,
    }),
    beforeStep(players) {
      if (isBlended) crowd.poses.blend(1);
      isBlended = false;
      detail.update(players.map(({ stance }) => stance.pose.position));
      commuters.drive(players);
    },
    draw(share, places, reach) {
      crowd.poses.blend(share);
      isBlended = true;
      meshes.draw(places, reach);
    },
    readings: () => [["Vehicles", cars.length.toLocaleString("en-US")]],
  };
}
