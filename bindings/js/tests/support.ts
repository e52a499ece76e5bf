import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Vector3, World } from "camber";

export const projectFile = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** What the native program prints. */
export function runProgram(...parameters: string[]): string {
  const program = process.env.CAMBER_PROGRAM ?? assert.fail("CAMBER_PROGRAM must be the path of a native camber");
  return execFileSync(program, parameters, { encoding: "utf8" }).trim();
}

export function run(world: World, seconds: number, afterStep?: () => void): void {
  for (let step = 0; step < Math.round(60 * seconds); step++) {
    world.step(1 / 60);
    afterStep?.();
  }
}

export function near(actual: number, expected: number, tolerance: number): void {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

export function nearVector(actual: Vector3, expected: Vector3, tolerance: number): void {
  for (const axis of ["x", "y", "z"] as const) near(actual[axis], expected[axis], tolerance);
}

export const square = (x: number, y: number, half: number) => [
  { x: x - half, y: y - half },
  { x: x + half, y: y - half },
  { x: x + half, y: y + half },
  { x: x - half, y: y + half },
];
