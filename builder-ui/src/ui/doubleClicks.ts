/**
 * Makes a double click, or a held Enter, on a button count once. It works on the whole page, since the first
 * click may put another control under the pointer. A button with `data-repeats` takes every click.
 */
export function ignoreRepeatedPresses(): void {
  let acted = false;
  const acts = ({ target }: Event) =>
    target instanceof Element && target.closest("button:not([data-repeats])") !== null;
  const drop = (event: Event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const onMouse = (event: MouseEvent) => {
    if (event.detail === 1) acted = acts(event);
    else if (event.detail > 1 && (acted || acts(event))) drop(event);
  };
  addEventListener("mousedown", onMouse, true);
  addEventListener("click", onMouse, true);
  addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && acts(event) && drop(event),
    true,
  );
}
