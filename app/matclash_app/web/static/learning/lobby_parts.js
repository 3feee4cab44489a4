// @ts-check
// What the lobby shows of a player's progress.

import { h } from "../dom.js";
import { nextLesson } from "./lesson.js";

/**
 * @typedef {object} Standing One game's.
 * @property {string | null} course The game whose lessons and puzzles serve it.
 * @property {import("./lesson.js").Listed[]} lessons
 * @property {number} puzzles_solved
 * @property {{levels: Record<string, number>[], suggested: number, why: string}} record
 */

/**
 * The offer to a newcomer. It keeps its room for a game without lessons, so that the games below stay put.
 * @param {Standing} standing
 * @param {string} title
 */
export function welcome({ course, lessons }, title) {
  return h(
    "section.welcome",
    { class: !course && "vacated" },
    h(
      "p",
      h("b", "New here? Learn by playing"),
      h("span", `${title}: a few short lessons, then a full game.`),
    ),
    h("a.button.primary", { href: course && nextLesson(course, lessons) }, "Start the lessons"),
  );
}

/** @param {Standing} standing */
export function courseLinks({ course, lessons, puzzles_solved }) {
  if (!course) return [];
  const done = lessons.filter((lesson) => lesson.done).length;
  return [
    h("a.button", { href: nextLesson(course, lessons) }, "Lessons", h("small", `${done} of ${lessons.length}`)),
    h("a.button", { href: `#puzzles/${course}` }, "Puzzles", h("small", `${puzzles_solved} solved`)),
  ];
}

/**
 * The record against a level, and a mark if it is the one to try.
 * @param {Standing} standing
 * @param {number} level
 */
export function levelNotes({ record }, level) {
  const counts = record.levels[level - 1];
  const words = ["won", "lost", "drawn"].filter((key) => counts[key]).map((key) => `${counts[key]} ${key}`);
  return [
    level === record.suggested && h("small.suggested", "Suggested"),
    words.length > 0 && h("span.record", words.join(", ")),
  ];
}
