/// <reference lib="esnext.disposable" preserve="true" />

import * as check from "./check.ts";
import { CamberError } from "./error.ts";
import type { Module } from "./module.ts";
import { handleOut } from "./values.ts";

/** An object in WebAssembly's memory. `dispose` or `using` frees it at once, and the garbage collector in time. */
export abstract class Resource implements Disposable {
  /** @internal */
  readonly m: Module;
  #handle: number;

  /** @internal */
  constructor(m: Module, create: (handle: number) => number) {
    this.m = m;
    this.#handle = m.ask(handleOut, create);
    m.finalizer.register(this, this.#handle, this);
  }

  /** @internal */
  get handle(): number {
    if (this.#handle === 0) throw new CamberError("staleId", `this ${this.constructor.name} has been disposed`);
    return this.#handle;
  }

  /** Other objects keep what they need of this one. Disposing twice does nothing. */
  dispose(): void {
    this.m.finalizer.unregister(this);
    this.m.c.camber_destroy(this.#handle);
    this.#handle = 0;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** A resource with a memory of its own, which a rollback must save beside the world. */
export abstract class Stateful extends Resource {
  /** Makes this one the same as another, settings and all. */
  copyFrom(other: this): this {
    const type = this.constructor as new () => this;
    this.m.expect(this.m.c.camber_copy(this.handle, handleOf(this.m, other, "other", type)));
    return this;
  }
}

/** @internal */
export function handleOf(
  m: Module,
  value: unknown,
  name: string,
  type: abstract new (...parts: never[]) => Resource,
): number {
  const resource = check.instance(value, name, type);
  if (resource.m !== m) throw new TypeError(`${name} comes from another call of load(); make it with this one`);
  return resource.handle;
}
