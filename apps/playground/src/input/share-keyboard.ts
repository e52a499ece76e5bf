/**
 * Shares the keyboard between a panel and the game. Keys that are pressed in a control stay there, and a control that
 * was worked by pointer gives up the focus, so the arrow keys drive again and do not nudge the last slider.
 */
export function shareKeyboard(panel: HTMLElement): void {
  const takesText = (target: unknown) => target instanceof HTMLInputElement && /text|search/.test(target.type);
  const leave = () => {
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && panel.contains(focused)) focused.blur();
  };
  panel.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.key === "Escape" || (event.key === "Enter" && takesText(event.target))) leave();
  });
  panel.addEventListener("pointerup", (event) => {
    if (!takesText(event.target) && !takesText(document.activeElement)) leave();
  });
  // A finger moves the focus only after it has lifted.
  panel.addEventListener("click", (event) => {
    if (event.detail > 0 && !takesText(document.activeElement)) leave();
  });
}
