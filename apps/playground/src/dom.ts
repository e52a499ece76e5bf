type Child = Node | string;

/** Strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(className: string, text: string, onclick: () => void): HTMLButtonElement {
  return element("button", { type: "button", className, onclick }, text);
}

/** Calls `onEnter` with its text when the user is done typing. */
export function textBox(ariaLabel: string, onEnter: (text: string) => void): HTMLInputElement {
  const box = element("input", { className: "tuning-box", ariaLabel, autocomplete: "off", spellcheck: false });
  box.onchange = () => onEnter(box.value);
  return box;
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Leaves alone the children that stay, since moving one would end a drag in it and take its focus. */
export function showOnly(parent: Element, children: readonly Element[]): void {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  for (const [i, child] of children.entries()) {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children.item(i));
  }
}
