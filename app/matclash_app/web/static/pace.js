// @ts-check
// How long a line of commentary stands before the next move.

import { dropDown, remember, remembered } from "./dom.js";

/** @type {Record<string, number>} */
const PACES = { Slow: 1800, Normal: 1000, Fast: 400, Instant: 0 };
const USUAL_LINE_LENGTH = 55;

/** @type {string} */
let pace = remembered("pace", "Normal");

/**
 * In milliseconds. It depends on nothing that is hidden.
 * @param {string} line
 */
export const readingTime = (line) =>
  PACES[pace] * Math.min(Math.max(line.length / USUAL_LINE_LENGTH, 0.6), 3);

export const paceField = () =>
  dropDown(
    "Pace",
    Object.keys(PACES).map((name) => [name, name]),
    pace,
    (/** @type {string} */ name) => remember("pace", (pace = name)),
  );
