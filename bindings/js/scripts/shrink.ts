// Optimizes the linked WebAssembly with Binaryen, for its size once it is compressed.
// Usage: node shrink.ts LINKED_FILE OUTPUT_FILE

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { placesByLikeness } from "./likeness.ts";

const [linked, output] = process.argv.slice(2);

function optimize(input: string, ...passes: string[]) {
  execFileSync(join(process.env.EM_BINARYEN_ROOT ?? "", "bin/wasm-opt"), [
    ...[input, "--output", output, ...passes, "-Oz"],
    // Emscripten keeps nothing in the first kilobyte, and does not change the table of functions.
    ...["--low-memory-unused", "--zero-filled-memory", "--pass-arg=directize-initial-contents-immutable"],
    // These would save bytes, but spoil repeats that a compressor does more with.
    ...["--skip-pass=reorder-functions", "--skip-pass=merge-similar-functions"],
    "--one-caller-inline-max-function-size=10",
  ]);
}

/** The code of each function that is not imported. */
function functionBodies(wasm: Buffer): Buffer[] {
  const codeSection = 10;
  let at = 8;
  const readNumber = () => {
    let value = 0;
    for (let scale = 1, more = true; more; scale *= 128) {
      more = wasm[at] >= 128;
      value += (wasm[at++] % 128) * scale;
    }
    return value;
  };
  const readBytes = () => {
    const size = readNumber();
    return wasm.subarray(at, (at += size));
  };
  while (wasm[at++] !== codeSection) readBytes();
  readNumber();
  return Array.from({ length: readNumber() }, readBytes);
}

/** A section that names functions, from the one at `first` on. */
function nameSection(first: number, names: string[]): Buffer {
  const number = (value: number): number[] => (value < 128 ? [value] : [(value % 128) + 128, ...number(value >> 7)]);
  const sized = (bytes: number[]) => number(bytes.length).concat(bytes);
  const text = (letters: string) => sized([...Buffer.from(letters)]);
  const entries = names.flatMap((name, i) => [...number(first + i), ...text(name)]);
  return Buffer.from([0, ...sized([...text("name"), 1, ...sized([...number(names.length), ...entries])])]);
}

optimize(linked);

// Binaryen can put functions in the order of their names, so each is named for its place.
const wasm = readFileSync(output);
const imported = WebAssembly.Module.imports(new WebAssembly.Module(wasm)).filter(({ kind }) => kind === "function");
const names = placesByLikeness(functionBodies(wasm)).map((place) => `f${String(place).padStart(6, "0")}`);
writeFileSync(output, Buffer.concat([wasm, nameSection(imported.length, names)]));
optimize(output, "--reorder-functions-by-name", "--strip-target-features");
