import * as structs from "./generated/structs.ts";
import { idIn } from "./values.ts";
import type { World } from "./world.ts";

/** A wall, a zone or a sensor in a world. */
export class Scenery {
  readonly world: World;
  /** @internal */
  readonly id: number;
  readonly #remove: (world: number, id: number) => number;

  /** @internal */
  constructor(world: World, id: number, remove: (world: number, id: number) => number) {
    this.world = world;
    this.id = id;
    this.#remove = remove;
  }

  remove(): void {
    const { m, handle } = this.world;
    m.run(() => this.#remove(handle, m.put(idIn, this.id, "id")));
  }
}

export class MovingPlatform extends Scenery {
  /** The platform as it is now. */
  get(): structs.Platform {
    const { m, handle } = this.world;
    return m.ask(structs.platformOut, (at) => m.c.camber_world_platform(handle, m.put(idIn, this.id, "id"), at));
  }

  /** Changes what is given and keeps the rest. Steer it by its velocities: a new pose leaves its load behind. */
  set(changes: structs.PlatformInit): void {
    const { m, handle } = this.world;
    m.run(() => {
      const id = m.put(idIn, this.id, "id");
      const platform = m.reserve(structs.platformIn.size);
      m.expect(m.c.camber_world_platform(handle, id, platform));
      structs.platformIn.write(m, platform, changes, "changes");
      return m.c.camber_world_set_platform(handle, id, platform);
    });
  }
}
