// The car, the grid and the inputs of the native benchmark's plane scene: see bench/scene.h at the top of the project.

/** Rear drive, friction 1, and the inertia of a uniform box around the center of mass. In SI units. */
export const car = {
  mass: 1200,
  wheelbase: 2.6,
  track: 1.5,
  centerOfMassHeight: 0.5,
  length: 4.2,
  width: 1.8,
  boxHeight: 0.5,
  wheelRadius: 0.3,
  wheelInertia: 1,
  stiffness: 30_000,
  damping: 3000,
  travel: 0.3,
  wheelBrakeTorque: 1500,
  engineTorque: 250,
};

export const stepTime = 1 / 60;
export const startSpeed = 10;

/** A square grid around the origin, wide enough that no two cars touch. */
export function gridPlace(index: number, count: number): { forward: number; left: number } {
  const side = Math.ceil(Math.sqrt(count));
  const fromMiddle = (line: number) => (line - (side - 1) / 2) * 16;
  return { forward: fromMiddle(Math.floor(index / side)), left: fromMiddle(index % side) };
}

const wave = Float32Array.from({ length: 256 }, (_, i) => Math.sin((2 * Math.PI * i) / 256));

export const throttleAt = (step: number, index: number) => 0.3 + 0.2 * wave[(step + 37 * index) % 256];
/** Positive turns left. */
export const steerAngleAt = (step: number, index: number) => 0.05 * wave[(2 * step + 91 * index) % 256];

/** Cars in one library's world. */
export interface Fleet {
  /** Sets every car's controls and advances the world. */
  step(step: number): void;
  speedOf(index: number): number;
  dispose(): void;
}

export type FleetMaker = (count: number) => Fleet;
