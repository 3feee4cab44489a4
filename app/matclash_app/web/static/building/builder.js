// @ts-check
// A build's page. A wide one has the pool beside the deck or the match; a narrow one shows one of the three.

import { get } from "../api.js";
import { button, counted, h, put, showDialog } from "../dom.js";
import { frame } from "../own_decks/files.js";
import { Draft } from "./draft.js";
import { deckList, plainList, showPaste, showText } from "./list.js";
import { matchPanel } from "./match.js";
import { poolPanel } from "./pool.js";
import { followSearches, suggestionsPanel } from "./searches.js";
import { openNewBuild } from "./start.js";

/** @typedef {import("./draft.js").Build} Build */

const PARTS = { cards: "Pool", deck: "Deck", play: "Match" };
const LONGEST_NAME = 40;
const MOST_CARDS = 1000;

/** @param {Build} build */
function copyOf({ id, name, counts, size, copies, is_yours }) {
  const mark = is_yours ? " (copy)" : "";
  return { like: id, name: [...name].slice(0, LONGEST_NAME - mark.length).join("") + mark, counts, size, copies };
}

/**
 * @param {string} id
 * @param {string | undefined} first The part to show, or "paste".
 * @param {Record<string, any>} designs
 * @param {AbortSignal} signal
 */
export async function showBuild(id, first, designs, signal) {
  /** @type {Build} */
  const build = await get(`builds/${id}`, signal);
  const showRules = () => showDialog("How to play", build.rules.map((text) => h("p", text)));
  const links = [button(".quiet", "Rules", showRules), h("a.button.quiet", { href: `#builds/${build.game}` }, "Decks")];
  const { label, id: upload } = build.pool;
  const source = [`${build.title.split(": ")[0]} · `, upload ? h("a", { href: `#deck/${upload}` }, label) : label];
  if (!build.is_yours) {
    const take = button(".primary", "Make a copy of my own", () => openNewBuild(copyOf(build)));
    const list = h("section.box", plainList(build.cards, build.counts), h(".buttons", take));
    return { element: frame(build.name, links, h("h1.file-name", build.name), h("p.lead", source), list) };
  }
  const [standing, { games }] = await Promise.all(["searches", "tables"].map((part) => get(`builds/${id}/${part}`, signal)));
  const draft = new Draft(build);
  const { face } = designs[build.table];
  const searches = followSearches(draft, standing, signal);
  const [pool, match] = [poolPanel(draft, face), matchPanel(draft, searches, games)];
  const deck = h(
    "section.box.part-deck",
    tools(draft),
    suggestionsPanel(draft, searches, match.rival),
    deckList(draft, face),
    limitsForm(draft, searches.refresh),
  );

  /** @param {string} part */
  function show(part) {
    bench.dataset.part = part;
    for (const tab of tabs) tab.setAttribute("aria-pressed", tab.value === part);
    history.replaceState(null, "", `#build/${id}/${part}`);
  }

  const tabs = Object.entries(PARTS).map(([part, name]) =>
    button("", name, () => (show(part), isNarrow() && scrollTo(0, 0)), { value: part }),
  );
  const dock = h(".dock", meter(draft), h(".parts", { role: "group", "aria-label": "Show" }, tabs));
  const bench = h(".bench", pool.element, h(".tray", dock, deck, match.element));
  const element = frame(build.name, links, h(".naming", nameField(draft), h("p.lead", source)), bench);
  element.classList.add("builder");
  listenToKeys(draft, () => (isNarrow() && show("cards"), pool.search.focus(), pool.search.select()), signal);

  function start() {
    const isNew = draft.total === 0 && first !== "paste" && isNarrow();
    const wanted = first && Object.hasOwn(PARTS, first) ? first : isNew ? "cards" : "deck";
    show(wanted === "cards" && !isNarrow() ? "deck" : wanted);
    if (first === "paste") showPaste(draft);
  }

  return { element, start };
}

// As in the style sheet.
const isNarrow = () => matchMedia("(max-width: 900px)").matches;

/** @param {Draft} draft */
function nameField(draft) {
  const oninput = () => draft.change({ name: field.value }, false);
  const field = h("input", { value: draft.build.name, maxlength: LONGEST_NAME, "aria-label": "The deck's name", oninput });
  return field;
}

/**
 * Always in sight: the count, what is still wrong, and whether the deck is saved.
 * @param {Draft} draft
 */
function meter(draft) {
  const [count, problems, saved, bar] = [h("b"), h("span.wanting"), h("small"), h("progress", { "aria-hidden": "true" })];
  const element = h(".meter", h("p", { role: "status" }, count, problems), saved, bar);
  draft.watch(() => {
    const [first, ...others] = draft.excesses.length ? draft.excesses : draft.problems;
    const words = [`${draft.total} of ${draft.build.size}`, `${first ?? "Ready to play."}${others.length ? ` And ${others.length} more.` : ""}`];
    // Only news, since it is read out.
    [count, problems].forEach((each, at) => each.textContent === words[at] || put(each, words[at]));
    put(saved, draft.standing);
    Object.assign(bar, { max: draft.build.size, value: draft.total });
    element.classList.toggle("error", draft.excesses.length > 0 || draft.standing === "Not saved");
    element.classList.toggle("clear", !first && draft.standing !== "Not saved");
  });
  return element;
}

/** @param {Draft} draft */
function tools(draft) {
  const undo = button(".quiet", "Undo", () => draft.undo());
  const text = button(".quiet", "As text", () => showText(draft.build));
  const clear = button(".quiet", "Clear", () => (draft.change({ counts: {} }), undo.focus()));
  draft.watch(() => {
    undo.disabled = !draft.canUndo;
    text.disabled = clear.disabled = draft.total === 0;
  });
  const copy = button(".quiet", "Make a copy", () => openNewBuild(copyOf(draft.build)));
  return h(".buttons.halves.tools", button(".quiet", "Paste a list", () => showPaste(draft)), text, copy, clear, undo);
}

/**
 * @param {Draft} draft
 * @param {() => unknown} onSaved The strongest decks are those of the same limits.
 */
function limitsForm(draft, onSaved) {
  /** @type {(key: "size" | "copies", label: string) => Element} */
  function field(key, label) {
    const onchange = () => input.reportValidity() && (draft.change({ [key]: input.valueAsNumber }), draft.save().then(onSaved));
    const input = h("input", { type: "number", min: 1, max: MOST_CARDS, required: true, onchange });
    draft.watch((isWholesale) => isWholesale && (input.value = draft.build[key]));
    return h("label", h("span", label), input);
  }

  const summary = h("summary");
  draft.watch(() => put(summary, `Limits: ${counted(draft.build.size, "card")}, at most ${draft.build.copies} of each`));
  return h(
    "details",
    summary,
    h(".edits", field("size", "Cards in the deck"), field("copies", "Most copies of a card")),
    h("p.muted", "A card's own limit comes first. The searches keep to these limits too."),
  );
}

/**
 * @param {Draft} draft
 * @param {() => void} toSearch
 * @param {AbortSignal} signal
 */
function listenToKeys(draft, toSearch, signal) {
  /** @param {Event} event */
  const isTaken = ({ target }) =>
    target instanceof Element && target.closest("input:not([type=radio], [type=checkbox]), textarea, select, dialog");

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const hasControl = event.ctrlKey || event.metaKey;
    if (isTaken(event) || event.altKey) return;
    if (event.key === (hasControl ? "z" : "u")) draft.undo();
    else if (event.key === "/" && !hasControl) toSearch();
    else return;
    event.preventDefault();
  }

  /** @param {ClipboardEvent} event */
  function onPaste(event) {
    const text = event.clipboardData?.getData("text");
    if (!text || isTaken(event) || document.querySelector("dialog")) return;
    event.preventDefault();
    showPaste(draft, text);
  }

  addEventListener("keydown", onKey, { signal });
  addEventListener("paste", onPaste, { signal });
  addEventListener("beforeunload", (event) => draft.standing === "Saved" || event.preventDefault(), { signal });
}
