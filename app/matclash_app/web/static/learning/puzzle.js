// @ts-check
// One puzzle: a position, one move, and then why.

import { behindCurtain, get, openTable, post, tell } from "../api.js";
import { button, h, percent, put } from "../dom.js";
import { Commentary, onKeys, room } from "../room.js";
import { Stage } from "../stage.js";
import { DESIGNS } from "../tables/designs.js";
import { nextPuzzle } from "./puzzle_list.js";

/**
 * @typedef {object} Answer
 * @property {boolean} solved
 * @property {string} verdict
 * @property {string[]} reasons
 * @property {{title: string, commentary: string[]}[]} lines
 * @property {string[]} answers
 * @property {string} tempting
 * @property {[string, number][]} chances Best first.
 */

const LISTED_MOVES = 3;
const OWN_PUZZLES_LEVEL = 3;

/**
 * @param {string} game
 * @param {string} key
 * @param {AbortSignal} signal
 */
export async function showPuzzle(game, key, signal) {
  const path = `puzzles/${game}/${key}`;
  const [{ about, scene, log }, listing] = await behindCurtain(
    Promise.all([get(path, signal), get(`puzzles/${game}`, signal)]),
  );
  /** @type {import("./puzzle_list.js").Listed[]} */
  const puzzles = listing.puzzles;
  const grade = puzzles.find((each) => each.key === key)?.grade;
  const stage = new Stage(about, DESIGNS[about.table], attempt);
  const commentary = new Commentary(stage, DESIGNS[about.table]);
  const ticker = () => commentary.words(log.lines.at(-1));
  const why = h("section.panel.why", h("h2", "How to win"), h("p", about.rules[0]));

  /** @param {string} move */
  async function attempt(move) {
    if (stage.element.ariaBusy === "true") return;
    stage.element.ariaBusy = "true";
    try {
      reveal(await behindCurtain(post(`${path}/answer`, { move }, signal)), move);
    } catch (error) {
      if (!signal.aborted) tell(/** @type {Error} */ (error).message, () => attempt(move));
    }
    stage.element.ariaBusy = "false";
  }

  /**
   * @param {Answer} answer
   * @param {string} chosen
   */
  function shares({ chances, answers, tempting }, chosen) {
    const labels = new Map([...stage.moves].map(([name, move]) => [name, move.label]));
    const listed = chances.filter(([move], rank) => rank < LISTED_MOVES || [chosen, tempting].includes(move));
    return listed.map(([move, chance]) => {
      const notes = [
        answers.includes(move) && "best",
        move === chosen && "your answer",
        move === tempting && (grade ? "tempting" : "played in your game"),
      ].filter(Boolean);
      return h(
        "li",
        { "--share": percent(chance) },
        h("span", labels.get(move), notes.length > 0 && h("small", ` (${notes.join(", ")})`)),
        h("b", percent(chance)),
      );
    });
  }

  /**
   * @param {Answer} answer
   * @param {string} chosen
   */
  function reveal(answer, chosen) {
    const words = (/** @type {string} */ text) => commentary.words({ text });
    const lines = answer.lines.map((line) =>
      h(
        "details",
        h("summary", line.title),
        h(
          "ol",
          line.commentary.map((text) => h("li", words(text))),
        ),
      ),
    );
    put(
      why,
      h("h2", "Why"),
      answer.reasons.map((text) => h("p", words(text))),
      h("h2", "Your chance to win after"),
      h("ul.shares", shares(answer, chosen)),
      lines,
    );
    why.classList.add("hint");
    const next = nextPuzzle(puzzles, key);
    const opponent = `level:${grade ?? OWN_PUZZLES_LEVEL}`;
    stage.show(scene, {
      ticker: ticker(),
      prompt: [
        answer.solved ? h("small.cue.solved", "Solved") : h("small.cue.missed", "Missed. It will come back"),
        answer.verdict,
      ],
      buttons: [
        button(".to-why", "Why?", () => why.scrollIntoView({ behavior: "smooth" })),
        button("", "Play it out", () => openTable(() => post(`${path}/play-on`, { opponent }))),
        next
          ? h("a.button.primary", { href: `#puzzles/${game}/${next.key}` }, "Next puzzle")
          : h("a.button.primary", { href: `#puzzles/${game}` }, "All puzzles"),
      ],
    });
    commentary.scrollTo(log.lines.length - 1);
  }

  function start() {
    commentary.update(log);
    const cue = `${grade ? `You are the ${about.names[about.person]}` : "You have been here before"}. Find the best move`;
    stage.show(scene, { ticker: ticker(), asks: true, prompt: [h("small.cue", cue), scene.prompt] });
  }

  onKeys(about, signal, { Escape: () => stage.escape() });
  const element = room(about, {
    tags: h("span.tag", grade ? `Puzzle, grade ${grade}` : "From your game"),
    tools: h("a.button.quiet", { href: `#puzzles/${game}` }, "Puzzles"),
    felt: stage.element,
    side: [why, h("section.panel.story", h("h2", "The game so far"), commentary.element)],
  });
  element.classList.add("learning");
  return { element, start };
}
