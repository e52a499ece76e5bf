import { Camber } from "./camber.ts";
import * as check from "./check.ts";
import { Module } from "./module.ts";

export interface LoadOptions {
  /**
   * "z", the default: x is forward and y left. "y" is for three.js and glTF: z is forward and x left.
   * It holds for every place, vector and rotation, in and out, but not for the settings of a car.
   */
  up?: "y" | "z";
  /** Where camber.wasm is, or the thing itself, if it is not beside the package's code. */
  wasm?: URL | string | ArrayBuffer | ArrayBufferView | WebAssembly.Module;
}

/** As much of Node as it takes to read a file. An import would have bundlers look for it. */
interface NodeGlobals {
  process: { getBuiltinModule(name: "node:fs/promises"): { readFile(file: URL): Promise<BufferSource> } };
}

async function download(url: URL | string): Promise<BufferSource> {
  if (String(url).startsWith("file:") && "process" in globalThis) {
    return (globalThis as unknown as NodeGlobals).process.getBuiltinModule("node:fs/promises").readFile(new URL(url));
  }
  const response = await fetch(url);
  // A server of single pages answers a missing file with its page.
  if (!response.ok || response.headers.get("content-type")?.startsWith("text/html")) {
    throw new Error(`there is no WebAssembly at ${String(url)}; give load() the address of camber.wasm as "wasm"`);
  }
  return response.arrayBuffer();
}

async function compile(wasm: LoadOptions["wasm"]): Promise<WebAssembly.Module> {
  if (wasm instanceof WebAssembly.Module) return wasm;
  const source = (wasm as URL | string | BufferSource | undefined) ?? new URL("./camber.wasm", import.meta.url);
  return WebAssembly.compile(typeof source === "string" || source instanceof URL ? await download(source) : source);
}

/** Loads the library. Once is enough for any number of worlds. */
export async function load(options: LoadOptions = {}): Promise<Camber> {
  check.options(options, "options", ["up", "wasm"]);
  const { up = "z", wasm } = options;
  check.word(up, "up", ["y", "z"]);
  return new Camber(await Module.create(await compile(wasm), up === "y"));
}
