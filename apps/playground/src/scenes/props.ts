import type { Car, World } from "camber";
import { paints } from "../art/palette.ts";
import type { Spot } from "../art/shapes.ts";
import { Actor, type Livery } from "../game/actor.ts";
import { dimensionsOf } from "../game/dimensions.ts";

/** A ship that never fires is a brick with drag, so it comes to rest. */
const prop = (mass_kg: number, width: number, height_m: number): Car => ({
  mass_kg,
  wheelbase_m: 0.6 * width,
  track_m: 0.6 * width,
  center_of_mass_height_m: 0.4 * height_m,
  body: { length_m: width, width_m: width, height_m, ground_clearance_m: 0.02, restitution: 0.7 },
  ship: { drag_per_s: 1.6, angular_damping_per_s: 1.6 },
});

const props = {
  cone: { car: prop(6, 0.6, 0.85), paint: paints.orange },
  crate: { car: prop(35, 1.3, 1.3), paint: "#d9a561" },
};

export function spawnProps(world: World, style: keyof typeof props & Livery["style"], spots: readonly Spot[]): Actor[] {
  const { car, paint } = props[style];
  const spawns = spots.map(([x, z]) => ({ model: "ship" as const, position: { x, z } }));
  const vehicles = world.spawnMany(car, spawns);
  const dimensions = dimensionsOf(vehicles[0].car());
  return vehicles.map((vehicle) => new Actor(vehicle, { style, paint }, dimensions));
}

/** Walls along a line of spots. Repeat the first at the end to close it. */
export function addWalls(world: World, spots: readonly Spot[]): void {
  const places = spots.map(([x, z]) => ({ x, z }));
  for (const [i, to] of places.slice(1).entries())
    world.addWall({ from: places[i], to, friction: 0.1, restitution: 0.25 });
}
