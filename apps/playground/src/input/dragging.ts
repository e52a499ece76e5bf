import type { Vehicle, World } from "camber";
import { Plane, Quaternion, Vector3, type Ray } from "three";

/** A pointer near the horizon means a place very far away, so the spring stretches no further than this, in m. */
const longestPull = 40;

interface Hold {
  pointer: PointerEvent;
  vehicle: Vehicle;
  /** In body axes, from the center of mass. */
  at: Vector3;
  level: Plane;
}

/** Lets the pointer pull any vehicle by the point where it took hold. */
export class Dragging {
  /** The spring's two ends, for drawing. */
  spring: [Vector3, Vector3] | undefined;
  /** How far a drag that holds no vehicle has gone to the right, in pixels. */
  swipe: number | undefined;
  readonly #rayAt: (pointer: PointerEvent) => Ray;
  #hold: Hold | undefined;

  constructor(surface: HTMLElement, worldNow: () => World, rayAt: (pointer: PointerEvent) => Ray) {
    this.#rayAt = rayAt;
    const pick = (pointer: PointerEvent) => {
      const { origin, direction } = rayAt(pointer);
      return worldNow().castRay({ from: origin, direction, reach: 5000, targets: { vehicles: true } });
    };

    surface.addEventListener("pointerdown", (pointer) => {
      const { vehicle, point } = pick(pointer);
      if (this.#hold || pointer.button !== 0) return;
      surface.setPointerCapture(pointer.pointerId);
      if (!vehicle) {
        this.swipe = 0;
        return;
      }
      const { position, orientation } = vehicle.motion();
      const at = new Vector3().subVectors(point, position).applyQuaternion(toThree(orientation).invert());
      // At the height of the center of mass, a pull turns a car without tipping it over.
      this.#hold = { pointer, vehicle, at: at.setY(0), level: new Plane(new Vector3(0, 1, 0), -point.y) };
    });
    surface.addEventListener("pointermove", (pointer) => {
      if (pointer.pointerId === this.#hold?.pointer.pointerId) this.#hold.pointer = pointer;
      if (this.swipe !== undefined) this.swipe += pointer.movementX;
      surface.style.cursor = this.#hold ? "grabbing" : pick(pointer).vehicle ? "grab" : "";
    });
    surface.addEventListener("lostpointercapture", () => this.release());
    addEventListener("blur", () => this.release());
  }

  /** Call before each step. */
  pull(): void {
    if (!this.#hold) return;
    const { pointer, vehicle, at, level } = this.#hold;
    const { position, orientation } = vehicle.motion();
    const held = at.clone().applyQuaternion(toThree(orientation)).add(position);
    const ray = this.#rayAt(pointer);
    const pointed = ray.intersectPlane(level, new Vector3()) ?? ray.at(1000, new Vector3()).setY(held.y);
    const target = pointed.sub(held).clampLength(0, longestPull).add(held);
    vehicle.setGrab({ at, target, frequency: 1, dampingRatio: 0.6 });
    this.spring = [held, target];
  }

  release(): void {
    this.#hold?.vehicle.setGrab(null);
    this.#hold = this.spring = this.swipe = undefined;
  }
}

const toThree = ({ x, y, z, w }: { x: number; y: number; z: number; w: number }) => new Quaternion(x, y, z, w);
