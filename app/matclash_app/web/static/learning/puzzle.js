// @ts-check
// One puzzle: a position, a move, more tries after a miss, and then why.

import { behindCurtain, get, openTable, post, tell } from "../api.js";
import { button, h, percent, put } from "../dom.js";
import { paceField } from "../pace.js";
import { Commentary, onKeys, room } from "../room.js";
import { Stage } from "../stage.js";
import { DESIGNS } from "../tables/designs.js";
import { Lines } from "./lines.js";

/**
 * @typedef {object} Answer
 * @property {string} reason
 * @property {string} hint
 * @property {string} theme
 * @property {import("./lines.js").Line[]} lines
 * @property {string | null} next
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
  const { grade, review } = listing.puzzles.find((/** @type {{key: string}} */ each) => each.key === key) ?? {};
  const stage = new Stage(about, DESIGNS[about.table], attempt);
  const commentary = new Commentary(stage, DESIGNS[about.table]);
  const ticker = () => commentary.words(log.lines.at(-1));
  const why = h("section.panel.why", h("h2", "How to win"), h("p", about.rules[0]));
  /** @type {Map<string, string>} */
  const labels = new Map(scene.moves.map((/** @type {any} */ move) => [move.name, move.label]));
  /** @type {string[]} */
  const tried = [];
  /** @type {Answer | undefined} */
  let told;
  /** @type {Lines | undefined} */
  let lines;

  /**
   * Only the first try goes to the server, and counts.
   * @param {string} move
   */
  async function attempt(move) {
    if (stage.element.ariaBusy === "true") return;
    stage.element.ariaBusy = "true";
    try {
      const answer = (told ??= await behindCurtain(post(`${path}/answer`, { move }, signal)));
      tried.push(move);
      if (answer.answers.includes(move)) reveal(answer, tried.length === 1 ? "Solved" : "Found");
      else offerHelp(answer, move);
    } catch (error) {
      if (!signal.aborted) tell(/** @type {Error} */ (error).message, () => attempt(move));
    }
    stage.element.ariaBusy = "false";
  }

  /**
   * @param {string} cue
   * @param {string} words
   */
  function ask(cue, words) {
    stage.show(scene, { ticker: ticker(), asks: true, prompt: [h("small.cue", cue), words] });
  }

  /**
   * @param {Answer} answer
   * @param {string} move
   */
  function offerHelp(answer, move) {
    stage.show(scene, {
      ticker: ticker(),
      prompt: [h("small.cue.missed", "Missed. It will come back"), `There is a better move than “${labels.get(move)}”.`],
      buttons: [
        button("", "Show the answer", () => reveal(answer, "The answer")),
        button("", "Hint", () => ask("Hint", answer.hint)),
        button(".primary", "Try again", () => ask("Try again", scene.prompt)),
      ],
    });
  }

  /** @param {Answer} answer */
  function shares({ chances, answers, tempting }) {
    const listed = chances.filter(([move], rank) => rank < LISTED_MOVES || [...tried, tempting].includes(move));
    return listed.map(([move, chance]) => {
      const notes = [
        answers.includes(move) && (move === answers[0] ? "best" : "as good"),
        tried.includes(move) && "your answer",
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
   * @param {string} cue
   */
  function reveal(answer, cue) {
    const opponent = `level:${grade ?? OWN_PUZZLES_LEVEL}`;
    put(
      why,
      answer.theme && h("p", h("span.tag", answer.theme)),
      h("h2", "Your chance to win after"),
      h("ul.shares", shares(answer)),
      h("p.muted", "The board shows one guess at the hidden cards, picked because the choice matters in it."),
      h(
        ".tabs",
        button("", "Play it out", () => openTable(() => post(`${path}/play-on`, { opponent }))),
        review && h("a.button", { href: `#review/${review}` }, "See it in your game"),
      ),
    );
    why.classList.add("hint");
    const onward = answer.next
      ? h("a.button.primary", { href: `#puzzles/${game}/${answer.next}` }, "Next puzzle")
      : h("a.button.primary", { href: `#puzzles/${game}` }, "All puzzles");
    const isAnother = answer.answers.slice(1).includes(tried[tried.length - 1]);
    element.classList.add("explaining");
    const lookedAt = new Stage(about, DESIGNS[about.table]);
    stage.element.replaceWith(lookedAt.element);
    lines = new Lines(lookedAt, commentary, {
      lines: answer.lines,
      reason: answer.reason,
      cue: isAnother ? `${cue}. As good` : cue,
      isSolved: cue !== "The answer",
      onward,
    });
    lines.play(0);
    /** @type {HTMLElement} */ (lookedAt.element.querySelector(".prompt")).focus({ preventScroll: true });
  }

  function start() {
    commentary.update(log);
    const role = grade ? `You are the ${about.names[about.person]}` : "You have been here before";
    ask(`${role}. Find the best move`, scene.prompt);
  }

  signal.addEventListener("abort", () => lines?.stop());
  onKeys(about, signal, { Escape: () => stage.escape() });
  const element = room(about, {
    tags: h("span.tag", grade ? `Puzzle, grade ${grade}` : "From your game"),
    tools: h("a.button.quiet", { href: `#puzzles/${game}` }, "Puzzles"),
    felt: stage.element,
    side: [why, h("section.panel.story", h("h2", "Commentary", paceField()), commentary.element)],
  });
  element.classList.add("learning");
  return { element, start };
}
