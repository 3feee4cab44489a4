// @ts-check
// What both pages of own decks have: their frame, and a deck's way in and out.

import { send } from "../api.js";
import { button, h, put } from "../dom.js";
import { logo } from "../room.js";

/**
 * @typedef {object} Terms
 * @property {string | null} why_off
 * @property {number} largest_file
 */

/** @type {Record<string, string>} */
const FORMS = { xlsx: "Workbook (.xlsx)", csv: "Table (.csv)", yaml: "Config (.yaml)" };

/** @param {string} text */
export const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}${/[.!?]$/.test(text) ? "" : "."}`;

/** @param {number} seconds */
export const timeOf = (seconds) =>
  new Date(1000 * seconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {string} title
 * @param {unknown} links
 * @param {...unknown} content
 */
export function frame(title, links, ...content) {
  document.title = `${title} · matclash`;
  const nav = h("nav", links, h("a.button.quiet", { href: "#" }, "Lobby"));
  return h("main.own-decks", h("header", logo(), nav), content);
}

/**
 * @param {string} path
 * @param {string[]} forms
 */
export const downloads = (path, forms) =>
  forms.map((form) => h("a.button", { href: `api/${path}?form=${form}`, download: true }, FORMS[form]));

/**
 * A place to choose or drop a file. A good one opens as a deck, and a bad one's fault stays in sight.
 * @param {string} label
 * @param {() => string} game
 * @param {Terms} terms
 * @param {AbortSignal} signal
 */
export function uploader(label, game, { why_off, largest_file }, signal) {
  if (why_off) return h("p.muted", sentence(why_off));
  const picker = h("input", {
    type: "file",
    accept: ".xlsx,.csv,.tsv,.txt,.yaml,.yml,.json",
    hidden: true,
    onchange: () => take(picker.files),
  });
  const choose = button(".primary", label, () => picker.click());
  const status = h("div", { role: "status" });

  /** @param {string} reason */
  const refuse = (reason) => {
    put(status, h(".fault", h("b", "That file was not taken"), h("p", reason)));
    status.scrollIntoView({ block: "nearest" });
  };

  /** @param {FileList} files */
  async function take([file, ...more]) {
    picker.value = ""; // So that the same file can be chosen again, once it is mended.
    if (!file || choose.disabled) return;
    if (more.length) return refuse("A deck is one file: drop one at a time.");
    if (file.size > largest_file)
      return refuse(`${file.name} is larger than the limit of ${largest_file.toLocaleString("en")} bytes.`);
    choose.disabled = true;
    put(status, h("p.muted", `Reading ${file.name}…`));
    try {
      const body = await file.arrayBuffer().catch(() => {
        throw new Error(`${file.name} cannot be read. Choose a saved file, and not a folder.`);
      });
      const query = new URLSearchParams({ game: game(), name: file.name });
      const deck = await send(`decks?${query}`, { method: "POST", body });
      if (!signal.aborted) location.hash = `deck/${deck.id}`;
    } catch (error) {
      // A reason starts with the file's name, which keeps its case.
      const reason = /** @type {Error} */ (error).message;
      refuse(reason.toLowerCase().startsWith(file.name.toLowerCase()) ? file.name[0] + reason.slice(1) : reason);
    } finally {
      choose.disabled = false;
    }
  }

  // Anywhere on the page: a file that missed its mark would make the browser leave it.
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener(
    "drop",
    (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      take(event.dataTransfer.files);
    },
    { signal },
  );
  return h(".uploader", h(".drop", choose, h("span.muted", "or drop it on this page"), picker), status);
}
