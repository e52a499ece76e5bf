// The arrow keys and the space bar, as a player's input.

const held = new Set();
addEventListener("keydown", (event) => held.add(event.code));
addEventListener("keyup", (event) => held.delete(event.code));
addEventListener("blur", () => held.clear());

/** @param {string} code */
const key = (code) => Number(held.has(code));

export const playerInput = () => ({
  accelerate: key("ArrowUp"),
  brake: key("ArrowDown"),
  handbrake: key("Space"),
  steer: key("ArrowLeft") - key("ArrowRight"),
});
