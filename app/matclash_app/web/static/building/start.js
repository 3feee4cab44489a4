// @ts-check
// Where a player starts: a pool to build from, and their decks so far.

import { get, post, remove, tell } from "../api.js";
import { button, confirmDialog, dropDown, h, remember, remembered } from "../dom.js";
import { frame } from "../own_decks/files.js";
import { timeOf } from "../own_decks/words.js";

/**
 * @typedef {{game?: string, pool: string, label: string, title?: string, kinds?: number, number?: number}} Pool
 * @typedef {{id: string, name: string, pool: string, cards: number, size: number, updated: number}} Listed
 */

let isOpening = false;

/**
 * Make a build, once however often it is clicked, and go to it. `part` is what its page shows first.
 * @param {object} wanted
 */
export async function openNewBuild(wanted, part = "") {
  if (isOpening) return;
  isOpening = true;
  try {
    location.hash = `build/${(await post("builds", wanted)).id}${part && `/${part}`}`;
  } catch (error) {
    tell(/** @type {Error} */ (error).message);
  }
  isOpening = false;
}

/** @param {Pool} pool */
function poolLabel({ title, label, kinds, number }) {
  if (title) return `${label} (${title.split(": ")[0]}, ${kinds} kinds)`;
  return `Your upload: ${label}${number === 1 ? "" : `, version ${number}`}`;
}

/**
 * @param {string} game
 * @param {string | undefined} deck The one that was chosen in the lobby.
 * @param {AbortSignal} signal
 */
export async function showBuilds(game, deck, signal) {
  /** @type {{builds: Listed[], pools: Pool[]}} */
  const { builds, pools } = await get("builds", signal);
  const last = remembered("pool", null);
  // The standard deck has so few kinds that it leaves little to choose.
  const ours = pools.filter((each) => each.game === game).toSorted((a, b) => (b.kinds ?? 0) - (a.kinds ?? 0));
  let pool =
    ours.find((each) => each.pool === deck && deck !== "default") ??
    pools.find((each) => each.pool === last && [game, undefined].includes(each.game)) ??
    ours[0] ??
    pools[0];
  const name = h("input", { maxlength: 40, placeholder: "My deck" });

  /** @param {object | string} counts */
  function start(counts, part = "") {
    remember("pool", pool.pool);
    const free = ["", ...builds.map((_, at) => ` ${at + 2}`)].map((end) => `My deck${end}`);
    const usual = free.find((each) => !builds.some((build) => build.name === each));
    openNewBuild({ game: pool.game, pool: pool.pool, name: name.value.trim() || usual, counts }, part);
  }

  const choices = pools.map((each, at) => [at, poolLabel(each)]);
  const element = frame(
    "Build a deck",
    null,
    h("h1", "Build a deck"),
    h("p.lead", "Pick your own cards from a pool. Then play them against a bot, and against a deck that is built to beat them."),
    h(
      "form.box.new-build",
      { onsubmit: (/** @type {Event} */ event) => (event.preventDefault(), start({})) },
      h("h2", "A new deck"),
      dropDown("Pool", choices, pools.indexOf(pool), (at) => (pool = pools[Number(at)])),
      h("label.field", h("span", "Name"), name),
      h(
        ".buttons.halves",
        h("button.button.primary", "Start from nothing"),
        button("", "Start from the starter's list", () => start("starter")),
        button("", "Paste a list", () => start({}, "paste")),
      ),
      h(".buttons", h("span.muted", "Cards of your own can be a pool too."), h("a.button.quiet", { href: `#decks/${game}` }, "Upload them")),
    ),
    builds.length > 0 && h("section.saved", h("h2", "Your decks"), h("ul", { "aria-label": "Your decks" }, builds.map(row))),
  );
  return { element };
}

/** @param {Listed} build */
function row({ id, name, pool, cards, size, updated }) {
  const ask = () =>
    confirmDialog("Delete this deck?", `${name} goes. Its games stay.`, "Delete", () =>
      remove(`builds/${id}`).then(
        () => element.remove(),
        (error) => tell(error.message),
      ),
    );
  const element = h(
    "li",
    h("span", h("b", name), h("small", [pool, `${cards} of ${size} cards`, timeOf(updated)].join(" · "))),
    h("a.button", { href: `#build/${id}` }, "Open"),
    button(".quiet", "Delete", ask),
  );
  return element;
}
