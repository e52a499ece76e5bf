import type { Place, PlacementInit, PoseView, World } from "camber";
import type { Object3D, Vector3Like } from "three";
import type { Bounds } from "../art/nature.ts";
import type { Spot } from "../art/shapes.ts";
import type { Actor } from "../game/actor.ts";
import type { Dimensions } from "../game/dimensions.ts";
import type { Player } from "../game/player.ts";

export type Reading = readonly [label: string, value: string];

/** Vehicles of one size that are too many to be actors. Their scene draws them itself. */
export interface Crowd {
  poses: PoseView;
  dimensions: Dimensions;
}

/** A place to drive, and its rules. It brings everything but the players. */
export interface Stage {
  readonly world: World;
  /** Its scenery. A mesh's `userData` may say that it is not `outlined` in the wireframe. */
  readonly object: Object3D;
  /** Where the barriers stand. */
  readonly bounds: Bounds;
  /** Rivals, parked cars and props. */
  readonly extras: readonly Actor[];
  readonly crowd?: Crowd;
  /** A road for the map in the corner. */
  readonly route?: readonly Spot[];
  /** The height of the top-down view at rest, in m. */
  readonly viewHeight: number;
  /** Places that the top-down view keeps in sight, besides the players. */
  readonly inView?: readonly Place[];
  /** Whether the time of a step is worth showing. */
  readonly showsPhysicsTime?: boolean;

  startOf(seat: number): PlacementInit;
  /** The nearest good place for a player who is stuck. */
  recover?(player: Player): { position: Place; heading: number };
  /** Called once, when the players have been spawned. */
  admit?(players: readonly Player[]): void;
  /** Whether `beforeStep` sets the players' controls too, as an autopilot. */
  readonly drivesPlayers?: boolean;
  beforeStep?(players: readonly Player[]): void;
  afterStep?(players: readonly Player[]): void;
  /** Saves whatever a snapshot of the world leaves out, and gives a function that puts it back. */
  remember?(): () => void;
  /** Moves its scenery to a `share` of the last step, for cameras that see `reach` m around these places. */
  draw?(share: number, places: readonly Vector3Like[], reach: number): void;
  /** What the players should know just now. */
  advice?(): string | undefined;
  readings?(players: readonly Player[]): Reading[];
}

/** As "1:23.45". Zero is a time that has not been set. */
export function clockText(seconds: number): string {
  if (seconds <= 0) return "–";
  const hundredths = Math.round(100 * seconds);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, "0")}`;
}
