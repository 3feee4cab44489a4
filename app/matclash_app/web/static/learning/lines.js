// @ts-check
// A puzzle's two lines on the board, step by step: the answer's, and the tempting move's.

import { button, h } from "../dom.js";
import { readingTime } from "../pace.js";

/**
 * @typedef {object} Line
 * @property {string} label Its first move's.
 * @property {{scene: any, line: any, next: string | null}[]} frames The first is the puzzle's position.
 */

/** @type {Record<string, number>} */
const STRIDES = { ArrowLeft: -1, ArrowRight: 1 };

export class Lines {
  #shown = 0;
  #step = 0;
  #timer = 0;
  #back = button("", "‹", () => this.step(-1), { "aria-label": "Step back" });
  #forward = button("", "›", () => this.step(1), { "aria-label": "Step forward" });
  #other = button("", "", () => this.play(1 - this.#shown));

  /**
   * @param {import("../stage.js").Stage} stage
   * @param {import("../room.js").Commentary} commentary
   * @param {{lines: Line[], reason: string, cue: string, isSolved: boolean, onward: HTMLElement}} told
   */
  constructor(stage, commentary, told) {
    this.stage = stage;
    this.commentary = commentary;
    this.told = told;
    this.start = commentary.lines.length;
    stage.element.addEventListener("keydown", (/** @type {KeyboardEvent} */ { key, altKey, metaKey }) => {
      if (!altKey && !metaKey && key in STRIDES) this.step(STRIDES[key]);
    });
  }

  /** @param {number} shown */
  play(shown) {
    this.#shown = shown;
    this.#other.textContent = shown ? "The answer" : "The other move";
    this.#playFrom(0);
  }

  /** @param {number} stride */
  step(stride) {
    const last = this.told.lines[this.#shown].frames.length - 1;
    this.#goTo(Math.min(Math.max(this.#step + stride, 0), last));
  }

  stop() {
    clearTimeout(this.#timer);
  }

  /** @param {number} step */
  #playFrom(step) {
    this.#goTo(step);
    const { line, next } = this.told.lines[this.#shown].frames[step];
    if (next) this.#timer = setTimeout(() => this.#playFrom(step + 1), readingTime(line?.text ?? this.told.reason));
  }

  /** @param {number} step */
  #goTo(step) {
    this.stop();
    this.#step = step;
    const { lines, reason, cue, isSolved, onward } = this.told;
    const { label, frames } = lines[this.#shown];
    const { scene, line, next } = frames[step];
    this.commentary.update({ since: this.start, lines: frames.slice(1, step + 1).map((frame) => frame.line) });
    const heading = `${this.#shown ? "Instead" : cue}: ${label}`;
    const mark = this.#shown ? "missed" : isSolved && "solved";
    this.stage.show(scene, {
      ticker: line ? this.commentary.words(line) : "Suppose that their hidden cards are these.",
      prompt: [h("small.cue", { class: mark }, heading, h("span.steps", `${step}/${frames.length - 1}`)), reason],
      buttons: [this.#back, this.#forward, this.#other, onward],
      marked: next ?? undefined,
    });
    // Not `disabled`, which would drop the keyboard's focus at either end.
    this.#back.ariaDisabled = String(step === 0);
    this.#forward.ariaDisabled = String(!next);
  }
}
