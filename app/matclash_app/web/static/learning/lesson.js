// @ts-check
// A lesson. The server sends all its positions at once; a move other than the taught one only gets an answer.

import { behindCurtain, get, openTable, post, tell } from "../api.js";
import { button, h, put } from "../dom.js";
import { paceField, readingTime } from "../pace.js";
import { Commentary, onKeys, room } from "../room.js";
import { Stage } from "../stage.js";
import { DESIGNS } from "../tables/designs.js";

/** @typedef {{key: string, title: string, done: boolean}} Listed */

/**
 * The address of the first lesson that is not done, or else of the very first.
 * @param {string} game
 * @param {Listed[]} lessons
 */
export const nextLesson = (game, lessons) =>
  `#lessons/${game}/${(lessons.find(({ done }) => !done) ?? lessons[0]).key}`;

/**
 * @param {string} game
 * @param {string} key
 * @param {AbortSignal} signal
 */
export async function showLesson(game, key, signal) {
  const path = `lessons/${game}/${key}`;
  const lesson = await behindCurtain(get(path, signal));
  const { about, frames } = lesson;
  /** @type {Listed[]} */
  const lessons = lesson.lessons;
  const place = lessons.findIndex((each) => each.key === key);
  const heading = `Lesson ${place + 1} of ${lessons.length}`;
  let [position, timer] = [0, 0];

  const stage = new Stage(about, DESIGNS[about.table], attempt);
  const commentary = new Commentary(stage, DESIGNS[about.table]);
  const contents = h("ol.contents", { "aria-label": "Lessons" });
  const showButton = button(".quiet", "Show me", showMove, { "aria-keyshortcuts": "H" });
  const playLevelOne = () => openTable(() => post("tables", { game, opponent: "level:1" }));

  /** @param {{asks?: boolean, prompt: any, buttons?: HTMLElement[]}} words */
  function draw(words) {
    const { scene, line } = frames[position];
    // The deal in words is long, and would take the eye from the lesson's.
    stage.show(scene, { ticker: position > 0 && commentary.words(line), ...words });
    showButton.disabled = !words.asks;
  }

  /** @param {number} wanted */
  function goTo(wanted) {
    clearTimeout(timer);
    position = wanted;
    commentary.update({ since: position, lines: [frames[position].line] });
  }

  function introduce() {
    goTo(0);
    draw({
      prompt: [h("small.cue", `${heading}: ${lesson.title}`), lesson.idea],
      buttons: [button(".primary", "Start", carryOn)],
    });
  }

  function carryOn() {
    const { scene, line, task } = frames[position];
    if (task) return draw({ asks: true, prompt: task.say });
    if (position === frames.length - 1) return conclude();
    const isMine = scene.view.to_move === about.person;
    draw({ prompt: isMine ? "You have only one move, so it is made for you." : "Watch what they do…" });
    timer = setTimeout(advance, position ? readingTime(line.text) : 0);
  }

  function advance() {
    goTo(position + 1);
    carryOn();
  }

  /** @param {string} move */
  function attempt(move) {
    const { task } = frames[position];
    if (move === task.move) return advance();
    draw({ asks: true, prompt: [h("small.cue.missed", "Try again"), task.instead[move]] });
    showMove();
  }

  function showMove() {
    if (!showButton.disabled) stage.pointAt(frames[position].task.move);
  }

  function conclude() {
    const next = lessons[place + 1];
    const onward = next
      ? h("a.button.primary", { href: `#lessons/${game}/${next.key}` }, "Next lesson")
      : button(".primary", "Play level 1", playLevelOne);
    const cue = next ? `${heading} done` : "That was the last lesson. Now for a full game!";
    draw({
      prompt: [h("small.cue.solved", cue), lesson.moral],
      buttons: [button("", "Again", introduce), onward],
    });
    markDone();
  }

  function markDone() {
    post(`${path}/done`).then(
      (answer) => drawContents(answer.lessons),
      (error) => signal.aborted || tell(error.message, markDone),
    );
  }

  /** @param {Listed[]} listed */
  function drawContents(listed) {
    const items = listed.map((each, index) =>
      h(
        "a",
        { href: `#lessons/${game}/${each.key}`, "aria-current": index === place && "step" },
        h("span.rank", { class: each.done && "solved" }, each.done ? "✓" : index + 1),
        each.title,
      ),
    );
    const last = h("button", { type: "button", onclick: playLevelOne }, h("span.rank", "★"), "A full game");
    put(
      contents,
      [...items, last].map((item) => h("li", item)),
    );
  }

  signal.addEventListener("abort", () => clearTimeout(timer));
  onKeys(about, signal, { h: showMove, Escape: () => stage.escape() });
  drawContents(lessons);
  const element = room(about, {
    tags: h("span.tag", heading),
    tools: showButton,
    felt: stage.element,
    side: [
      h("section.panel", h("h2", lesson.title), h("p", lesson.idea)),
      h("section.panel", h("h2", "Lessons"), contents),
      h("section.panel.story", h("h2", "Commentary", paceField()), commentary.element),
    ],
  });
  element.classList.add("learning");
  return { element, start: introduce };
}
