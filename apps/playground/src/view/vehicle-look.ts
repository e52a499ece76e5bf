import type { Model } from "camber";
import { Group, Mesh, type BufferGeometry, type Material, type Object3D } from "three";
import { carShapes } from "../art/car.ts";
import { bodyStyles } from "../art/car-styles.ts";
import { brickGeometry, coneGeometry, crateGeometry, flameOf, hovercraftGeometry, shipGeometry } from "../art/craft.ts";
import { glossy, glowing, matte, release, solidMesh } from "../art/meshes.ts";
import { Shapes } from "../art/shapes.ts";
import { addWheel } from "../art/wheel.ts";
import type { Actor } from "../game/actor.ts";
import { hasWheels } from "../game/models.ts";
import { ContactShadow } from "./contact-shadow.ts";

const shellOf = (model: Model) => (hasWheels(model) ? "car" : model);

/** The meshes of one actor. They are made anew when its model, size or livery calls for others. */
export class VehicleLook {
  readonly object = new Group();
  readonly #body = new Group();
  readonly #shadow = new ContactShadow();
  readonly #actor: Actor;
  #madeFor: unknown[] = [];
  #wheels: Object3D[] = [];
  #brakeLights: Object3D | undefined;
  #flame: Object3D | undefined;

  constructor(actor: Actor) {
    this.#actor = actor;
    this.object.add(this.#body, this.#shadow.mesh);
  }

  update(time: number): void {
    const { drawn, telemetry, dimensions, livery } = this.#actor;
    const needs = [shellOf(telemetry.model), dimensions, livery];
    if (needs.some((need, i) => need !== this.#madeFor[i])) this.#make();
    this.#madeFor = needs;

    this.#shadow.update(this.#actor);
    this.#body.position.copy(drawn.pose.position);
    this.#body.quaternion.copy(drawn.pose.orientation);
    for (const [i, { hub, rolled, steer }] of drawn.wheels.slice(0, this.#wheels.length).entries()) {
      this.#wheels[i].position.copy(hub);
      this.#wheels[i].rotation.set(rolled, steer, 0, "YXZ");
    }
    const { throttle, brake } = telemetry.controls;
    if (this.#brakeLights) this.#brakeLights.visible = brake > 0.05;
    if (this.#flame) {
      this.#flame.visible = throttle > 0;
      this.#flame.scale.z = Math.max(throttle, 0.01) * (0.6 + 0.1 * Math.sin(70 * time));
    }
  }

  #make() {
    const { dimensions: size, livery, telemetry } = this.#actor;
    const { style, paint, artwork } = livery;
    for (const part of [...this.#body.children]) release(part);
    [this.#wheels, this.#brakeLights, this.#flame] = [[], undefined, undefined];

    if (style === "cone") this.#add(coneGeometry(size, paint), matte);
    else if (style === "crate") this.#add(crateGeometry(size, paint), matte);
    else if (telemetry.model === "brick") this.#add(brickGeometry(size), matte);
    else if (telemetry.model === "ship") {
      const { geometry, origin } = flameOf(size);
      this.#add(shipGeometry(size, paint), glossy);
      this.#flame = this.#add(geometry, glowing);
      this.#flame.position.add(origin);
    } else if (artwork) {
      this.#wheels = artwork.wheels;
      this.#body.add(artwork.body, ...artwork.wheels);
    } else if (style === "hovercraft") this.#add(hovercraftGeometry(size, paint), glossy);
    else {
      const { body, brakeLights } = carShapes(size, bodyStyles[style], paint);
      this.#add(body.geometry(), glossy);
      this.#brakeLights = this.#add(brakeLights.geometry(), glowing);
      this.#wheels = size.axles.flatMap(({ radius }) => {
        const wheel = solidMesh(addWheel(new Shapes(), radius));
        return [wheel, wheel.clone()];
      });
      this.#body.add(...this.#wheels);
    }
  }

  #add(geometry: BufferGeometry, material: Material): Mesh {
    const mesh = new Mesh(geometry, material);
    mesh.castShadow = mesh.receiveShadow = material !== glowing;
    mesh.position.copy(this.#actor.dimensions.footing);
    this.#body.add(mesh);
    return mesh;
  }
}
