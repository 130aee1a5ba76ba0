// The second half of a double click must not press what the first half has opened or uncovered.

const MILLISECONDS = 600;
const PIXELS = 16;

/** @type {(event: Event) => Element | null} */
const layerOf = ({ target }) => (target instanceof Element ? target.closest("dialog, #banner") : null);

export function guardAgainstDoubleClicks() {
  let first = { time: -Infinity, x: 0, y: 0, layer: /** @type {Element | null} */ (null) };
  let isStray = false;
  /** @param {PointerEvent} event */
  const press = (event) => {
    const { timeStamp: time, x, y } = event;
    const isSecond = time - first.time < MILLISECONDS && Math.hypot(x - first.x, y - first.y) < PIXELS;
    isStray = isSecond && layerOf(event) !== first.layer;
    if (isStray) event.stopPropagation();
    else first = { time, x, y, layer: layerOf(event) };
  };
  /** @param {MouseEvent} event */
  const click = (event) => {
    // The keyboard's clicks have no count.
    if (!isStray || event.detail === 0) return;
    event.stopPropagation();
    event.preventDefault();
  };
  addEventListener("pointerdown", press, { capture: true });
  addEventListener("click", click, { capture: true });
}
