import type { Camber, Car, Ground, Track } from "camber";
import type { Object3D } from "three";
import { element, messageOf } from "../dom.ts";
import { filesIn, readFiles } from "./read.ts";
import "./dropped.css";

/** For `spawn` and `teleport`. It has a height only under a roof. */
export interface Start {
  position: { x: number; z: number };
  heading: number;
  height?: number;
}

/** `name` is the file's, without its ending. A `note` is for the user, about something that did not stop the reading. */
export type Dropped = { name: string; note?: string } & (
  | { kind: "car"; car: Car }
  | { kind: "track"; track: Track }
  | { kind: "level"; object: Object3D; ground: Ground; start: Start }
  /** The body's origin is the vehicle's pose. The wheels are in the vehicle's order, each with its hub at its origin. */
  | { kind: "car-model"; car: Car; body: Object3D; wheels: Object3D[] }
);

export interface FileOptions {
  /** Loaded with y up. */
  camber: Camber;
  target: HTMLElement;
  onFile: (file: Dropped) => void;
  onError: (message: string) => void;
}

function createHint(): HTMLElement {
  const kinds = [
    [".toml", "A car file"],
    [".csv", "A track's center line"],
    [".glb", "A level, or a car with named wheels"],
  ].flatMap(([ending, meaning]) => [element("dt", {}, ending), element("dd", {}, meaning)]);
  const card = element(
    "div",
    {},
    element("h2", {}, "Drop it to drive it"),
    element("dl", {}, ...kinds),
    element("p", {}, "It is read here, and uploaded nowhere."),
  );
  return element("div", { className: "drop-hint", hidden: true }, card);
}

/** Reads the files that are dropped on `target`, or chosen after `open`. */
export function watchFiles({ camber, target, onFile, onError }: FileOptions): { open(): void } {
  const hint = createHint();
  const busy = element("div", { className: "drop-busy", role: "status", hidden: true }, "Reading the file…");
  // It has no `accept`, since phones gray out every file whose ending they do not know.
  const picker = element("input", { type: "file", multiple: true, hidden: true });
  target.append(hint, busy, picker);

  // One after another, so that the last to be dropped is the one that stays.
  let queue = Promise.resolve();
  const take = (files: () => File[] | Promise<File[]>) => {
    queue = queue.then(async () => {
      busy.hidden = false;
      try {
        onFile(await readFiles(camber, await files()));
      } catch (error) {
        onError(messageOf(error));
      }
      busy.hidden = true;
    });
  };

  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    // Or choosing the same file again, after changing it, would do nothing.
    picker.value = "";
    if (files.length > 0) take(() => files);
  };

  const onDrag = (type: "dragenter" | "dragover" | "dragleave" | "drop", handle: (data: DataTransfer) => void) =>
    target.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      handle(event.dataTransfer);
    });
  // Each child that the pointer crosses is entered before the last is left.
  let depth = 0;
  const setDepth = (value: number) => {
    depth = Math.max(value, 0);
    hint.hidden = depth === 0;
  };
  onDrag("dragenter", () => setDepth(depth + 1));
  onDrag("dragleave", () => setDepth(depth - 1));
  onDrag("dragover", (data) => (data.dropEffect = "copy"));
  onDrag("drop", (data) => {
    setDepth(0);
    // The items are gone once the event is over.
    const items = [...data.items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
    take(() => filesIn(items.filter((item) => item !== null)));
  });

  return { open: () => picker.click() };
}
