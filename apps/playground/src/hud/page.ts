import { button } from "../dom.ts";

export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

export const canvasById = (id: string) => byId(id) as HTMLCanvasElement;

/** Leaves the page alone if the text is the same, as it is in most frames. */
export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** Fills an element with one button for each choice, and gives a function that marks the chosen one. */
export function segments<T>(
  id: string,
  choices: readonly (readonly [T, ...(Node | string)[]])[],
  choose: (value: T) => void,
) {
  const buttons = choices.map(([value, ...content]) => {
    const made = button("", "", () => choose(value));
    made.append(...content);
    return made;
  });
  const row = byId(id);
  row.replaceChildren(...buttons);
  return (chosen: T) => {
    for (const [i, [value]] of choices.entries()) {
      buttons[i].ariaPressed = String(value === chosen);
      if (value === chosen && row.scrollWidth > row.clientWidth)
        buttons[i].scrollIntoView({ block: "nearest", inline: "center" });
    }
  };
}
