// One instance of the WebAssembly: its calls, its memory, and the room for a call's arguments.

import * as check from "./check.ts";
import { CamberError } from "./error.ts";
import type { Calls } from "./generated/calls.ts";
import * as structs from "./generated/structs.ts";
import type { World } from "./world.ts";

/** How a C value becomes a JavaScript one. An id needs its world. */
export interface Out<T> {
  readonly size: number;
  read(m: Module, at: number, world?: World): T;
}

/** How a JavaScript value is checked and becomes a C one. What it leaves out stays as `fill` put it, or 0. */
export interface In<T> {
  readonly size: number;
  readonly fill?: (c: Calls, at: number) => number;
  /** Only for the type checker. */
  readonly accepts?: (value: T) => void;
  write(m: Module, at: number, value: unknown, name: string, world?: World): void;
}

interface Exports extends Calls {
  memory: WebAssembly.Memory;
  malloc: (size: number) => number;
  free: (at: number) => void;
  _initialize: () => void;
}

export const pointerSize = 4;
const scratchSize = 1 << 16;
const maxAllocation = 2 ** 31;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Module {
  readonly c: Exports;
  /** Camber's x, y and z are then the caller's z, x and y, as in glTF. */
  readonly yUp: boolean;
  /** Any call may grow the memory and replace these two, so never keep one across a call. */
  view!: DataView;
  bytes!: Uint8Array;
  /** Frees an object that was dropped without `dispose`. */
  readonly finalizer = new FinalizationRegistry<number>((handle) => this.c.camber_destroy(handle));

  #scratch: number;
  readonly #scratchEnd: number;
  readonly #overflow: number[] = [];

  static async create(code: WebAssembly.Module, yUp: boolean): Promise<Module> {
    let created: Module | undefined = undefined;
    const { exports } = await WebAssembly.instantiate(code, {
      env: {
        emscripten_notify_memory_growth() {
          if (created) created.#viewMemory();
        },
      },
      // The C library asks for these only on its way to an abort.
      wasi_snapshot_preview1: new Proxy({}, { get: () => abort }),
    });
    created = new Module(exports as unknown as Exports, yUp);
    return created;
  }

  private constructor(exports: Exports, yUp: boolean) {
    this.c = exports;
    this.yUp = yUp;
    exports._initialize();
    this.#scratch = exports.malloc(scratchSize);
    this.#scratchEnd = this.#scratch + scratchSize;
    this.#viewMemory();
  }

  #viewMemory() {
    this.view = new DataView(this.c.memory.buffer);
    this.bytes = new Uint8Array(this.c.memory.buffer);
  }

  /** Whatever `work` reserves or puts lasts until it returns. */
  scope<T>(work: () => T): T {
    const scratch = this.#scratch;
    const overflowCount = this.#overflow.length;
    try {
      return work();
    } catch (error) {
      // The only exception that C++ lets out is bad_alloc.
      if (!(error instanceof WebAssembly.Exception)) throw error;
      throw new CamberError("internal", "WebAssembly's 2 GiB of memory ran out; load Camber again, and give it less");
    } finally {
      this.#scratch = scratch;
      while (this.#overflow.length > overflowCount) this.c.free(this.#overflow.pop() ?? 0);
    }
  }

  reserve(size: number): number {
    if (size <= this.#scratchEnd - this.#scratch) {
      const at = this.#scratch;
      this.#scratch += (size + 7) & ~7;
      return at;
    }
    const at = size < maxAllocation ? this.c.malloc(size) : 0;
    if (at === 0) throw new CamberError("limitExceeded", `${size} more bytes do not fit in WebAssembly's 2 GiB`);
    this.#overflow.push(at);
    return at;
  }

  /** Throws the library's error, unless the status says that there was none. */
  expect(status: number): void {
    const code = structs.statusWords[status];
    if (code === "ok") return;
    const field = this.textAt(this.c.camber_error_field());
    throw new CamberError(code, this.textAt(this.c.camber_error_message()), field || undefined);
  }

  /** Makes a call that gives nothing back. */
  run(call: () => number): void {
    this.expect(this.scope(call));
  }

  /** Makes a call that writes one value. */
  ask<T>(type: Out<T>, call: (at: number) => number, world?: World): T {
    return this.scope(() => {
      const at = this.reserve(type.size);
      this.expect(call(at));
      return type.read(this, at, world);
    });
  }

  /** Makes a call that writes so many values. */
  askMany<T>(type: Out<T>, count: number, call: (at: number) => number, world?: World): T[] {
    return this.scope(() => {
      const at = this.reserve(count * type.size);
      this.expect(call(at));
      return this.readMany(type, at, count, world);
    });
  }

  /** Makes a call that lends an array, and reads the array while it lasts. */
  borrow<T>(call: (at: number, count: number) => number, read: (at: number, count: number) => T): T {
    return this.scope(() => {
      const lent = this.reserve(2 * pointerSize);
      this.expect(call(lent, lent + pointerSize));
      return read(this.uintAt(lent), this.uintAt(lent + pointerSize));
    });
  }

  borrowMany<T>(type: Out<T>, call: (at: number, count: number) => number, world?: World): T[] {
    return this.borrow(call, (at, count) => this.readMany(type, at, count, world));
  }

  borrowBytes(call: (at: number, size: number) => number): Uint8Array {
    return this.borrow(call, (at, size) => this.bytes.slice(at, at + size));
  }

  readMany<T>(type: Out<T>, at: number, count: number, world?: World): T[] {
    const values: T[] = [];
    for (let i = 0; i < count; i++) values.push(type.read(this, at + i * type.size, world));
    return values;
  }

  uintAt(at: number): number {
    return this.view.getUint32(at, true);
  }

  setUint(at: number, value: number): void {
    this.view.setUint32(at, value, true);
  }

  textAt(at: number): string {
    return decoder.decode(this.bytes.subarray(at, this.bytes.indexOf(0, at)));
  }

  write<T>(type: In<T>, at: number, value: T, name: string, world?: World): void {
    if (type.fill) type.fill(this.c, at);
    else for (let i = 0; i < type.size; i++) this.bytes[at + i] = 0;
    type.write(this, at, value, name, world);
  }

  put<T>(type: In<T>, value: T, name: string, world?: World): number {
    const at = this.reserve(type.size);
    this.write(type, at, value, name, world);
    return at;
  }

  /** A null pointer stands for a value that is not given. */
  putOptional<T>(type: In<T>, value: T | null | undefined, name: string): number {
    return value === undefined || value === null ? 0 : this.put(type, value, name);
  }

  putMany<T>(type: In<T>, values: readonly T[], name: string, world?: World): number {
    const count = check.list(values, name).length;
    const at = this.reserve(count * type.size);
    let i = 0;
    try {
      for (; i < count; i++) this.write(type, at + i * type.size, values[i], "the entry", world);
    } catch (error) {
      if (error instanceof Error) error.message = `${name}[${i}]: ${error.message}`;
      throw error;
    }
    return at;
  }

  putArray(array: ArrayBufferView): number {
    const at = this.reserve(array.byteLength);
    this.bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), at);
    return at;
  }

  /** Ends the text with a zero, which `size` does not count. */
  putText(text: string, name: string): { at: number; size: number } {
    if (check.text(text, name).includes("\0")) {
      throw new RangeError(`${name} has a zero character; if it is from a file, save that as UTF-8`);
    }
    const bytes = encoder.encode(`${text}\0`);
    return { at: this.putArray(bytes), size: bytes.length - 1 };
  }
}

function abort(): never {
  throw new CamberError("internal", "Camber met a fault of its own and cannot go on; load it again");
}
