import type { Camber } from "camber";
import type { View } from "../game/settings.ts";
import { circuit } from "./circuit.ts";
import { parking } from "./parking.ts";
import type { Stage } from "./stage.ts";
import { testGround } from "./test-ground.ts";
import { traffic } from "./traffic.ts";

export interface SceneEntry {
  id: string;
  title: string;
  build(camber: Camber): Stage;
  /** The car and view that it is made for. The player's own come back afterward. */
  lends?: { car: string; view: View };
}

export const scenes: readonly SceneEntry[] = [
  { id: "circuit", title: "Circuit", build: (camber) => circuit(camber, camber.createTrack(camber.bundledTracks[0])) },
  { id: "ground", title: "Test ground", build: testGround },
  { id: "parking", title: "Parking", build: parking, lends: { car: "valet", view: "top" } },
  { id: "traffic", title: "Traffic", build: traffic },
];
