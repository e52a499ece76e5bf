import { byId } from "./page.ts";

let timer = 0;

/** Shows a message, as text, until it is clicked or has had time to be read. */
export function toast(message: string, kind: "note" | "error" = "note"): void {
  const box = byId("toast");
  const hide = () => (box.hidden = true);
  Object.assign(box, { textContent: message, className: kind, hidden: false, onclick: hide });
  clearTimeout(timer);
  timer = window.setTimeout(hide, kind === "error" ? 15_000 : 5000);
}
