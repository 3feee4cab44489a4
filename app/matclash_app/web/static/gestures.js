// @ts-check
// Tells the clicks, taps and keys that were meant from those that were not.

const CHANGES_THE_GAME = ".room:not(.reviewing, .spectating) .felt :is(a, button), [data-once]";
const KEYS_THAT_ACT = ["Enter", " ", "u", "h"];

// Each counts the times that the controls have changed: by now, by the start of the latest press, and by
// the start of the first press of a double click.
let [changes, atPress, atFirstPress] = [0, 0, 0];
let pointerType = "";

/** From now on, a press that has already begun does nothing, and nor does the rest of a double click. */
export function controlsChanged() {
  changes += 1;
}

export const isNarrow = () => matchMedia("(max-width: 700px), (max-height: 500px)").matches;

/**
 * Whether a click came with no chance to read first: a finger cannot hover, and small cards hold few words.
 * A key has moved the focus there, which explains.
 * @param {MouseEvent} click
 */
export const isBlind = (click) => click.detail > 0 && (pointerType !== "mouse" || isNarrow());

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** @param {PointerEvent} event */
function onPress(event) {
  [atPress, pointerType] = [changes, event.pointerType];
  document.body.classList.remove("by-keyboard");
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (event.detail === 1) atFirstPress = atPress;
  const control = event.target instanceof Element && event.target.closest(CHANGES_THE_GAME);
  if (!control || !event.detail) return;
  if (atFirstPress !== changes || (event.detail > 1 && control.matches("[data-once]"))) swallow(event);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  document.body.classList.add("by-keyboard");
  if (event.repeat && KEYS_THAT_ACT.includes(event.key)) swallow(event);
}

export function watchGestures() {
  addEventListener("pointerdown", onPress, true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
}
