// Tells what kind of thing some files are, and hands them to its reader.

import type { Camber } from "camber";
import { messageOf } from "../dom.ts";
import type { Dropped } from "./dropped.ts";

const maxFiles = 1000;
const mebibyte = 2 ** 20;

interface Format {
  /** Notepad adds ".txt" to a name without showing it. */
  ending: RegExp;
  noun: string;
  maxBytes: number;
  read(camber: Camber, file: File, name: string, all: readonly File[]): Promise<Dropped>;
}

/** The line break keeps a file of one word from being taken for the name of something bundled. */
const sourceOf = async (file: File) => `${await file.text()}\n`;

const formats: Format[] = [
  {
    ending: /\.toml(\.txt)?$/i,
    noun: "car file",
    maxBytes: 4 * mebibyte,
    read: async (camber, file, name) => ({ kind: "car", name, car: { name, ...camber.readCar(await sourceOf(file)) } }),
  },
  {
    ending: /\.csv(\.txt)?$/i,
    noun: "track",
    maxBytes: 64 * mebibyte,
    read: async (camber, file, name) => ({ kind: "track", name, track: camber.createTrack(await sourceOf(file)) }),
  },
  {
    ending: /\.(glb|gltf)$/i,
    noun: "model",
    maxBytes: 256 * mebibyte,
    read: async (...parts) => (await import("./model.ts")).readModel(...parts),
  },
];

function entriesOf(reader: FileSystemDirectoryReader): Promise<FileSystemEntry[]> {
  return new Promise((resolve, reject) => reader.readEntries(resolve, reject));
}

/** Opens folders, since a .gltf comes with its data and a folder of textures. */
export async function filesIn(items: readonly (File | FileSystemEntry)[]): Promise<File[]> {
  const files: File[] = [];
  const pending = [...items];
  for (const item of pending) {
    if (item instanceof File) files.push(item);
    else if (item.isFile)
      files.push(await new Promise<File>((...settle) => (item as FileSystemFileEntry).file(...settle)));
    else {
      const reader = (item as FileSystemDirectoryEntry).createReader();
      for (let batch; pending.length <= maxFiles && (batch = await entriesOf(reader)).length > 0;)
        pending.push(...batch);
    }
    if (pending.length > maxFiles) throw new Error(`That is over ${maxFiles} files; drop only the one to drive.`);
  }
  return files;
}

/** One of the files is a car, a track or a model. The others may be what a model refers to. */
export async function readFiles(camber: Camber, files: readonly File[]): Promise<Dropped> {
  const known = files.flatMap((file) =>
    formats.filter(({ ending }) => ending.test(file.name)).map((format) => ({ file, format })),
  );
  if (known.length === 0) {
    const fault = files.length === 1 ? `${files[0].name} is not a kind of file` : "Those are not files";
    throw new Error(`${fault} that the playground reads; give it a .toml car, a .csv track, or a .glb or .gltf model.`);
  }
  if (known.length > 1) {
    throw new Error(`${known[0].file.name} and ${known[1].file.name} came together; give them one at a time.`);
  }

  const [{ file, format }] = known;
  try {
    if (file.size === 0) throw new Error("it is empty; save or download it again");
    const bytes = files.reduce((sum, { size }) => sum + size, 0);
    if (bytes > format.maxBytes) {
      const [size, limit] = [bytes, format.maxBytes].map((count) => Math.ceil(count / mebibyte));
      throw new Error(`that is ${size} MiB, and a ${format.noun} may have ${limit} MiB; give a smaller one`);
    }
    return await format.read(camber, file, file.name.replace(format.ending, "").slice(0, 60), files);
  } catch (error) {
    // The library was given only the text, and calls it "car" or "track".
    const fault = messageOf(error).replace(/^(?:(?:car|track)(:\d+)?: )?/, "$1: ");
    throw new Error(file.name + fault, { cause: error });
  }
}
