// All that needs three.js's glTF reader hangs from this module, which is fetched when the first model is dropped.

import type { Camber } from "camber";
import { carModelOf, looksLikeCar } from "./car-model.ts";
import type { Dropped } from "./dropped.ts";
import { loadGltf } from "./gltf.ts";
import { findStart } from "./start.ts";

export async function readModel(camber: Camber, file: File, name: string, all: readonly File[]): Promise<Dropped> {
  const { scene, missingTextures } = await loadGltf(file, all);
  const note =
    missingTextures.length > 0
      ? `${name} is shown without some textures, such as ${missingTextures[0]}. Drop them along with it.`
      : undefined;
  if (looksLikeCar(scene)) return { kind: "car-model", name, note, ...carModelOf(camber, scene, name) };

  const ground = camber.threeGround(scene);
  try {
    return { kind: "level", name, note, object: scene, ground, start: findStart(camber, scene, ground) };
  } catch (error) {
    ground.dispose();
    throw error;
  }
}
