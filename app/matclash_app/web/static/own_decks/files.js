// @ts-check
// What both pages of own decks have: their frame, and a deck's way in and out.

import { send } from "../api.js";
import { button, h, put } from "../dom.js";
import { logo } from "../room.js";
import { isClean, showReading } from "./reading.js";
import { sentence } from "./words.js";

/**
 * @typedef {object} Terms
 * @property {string | null} why_off
 * @property {number} largest_file
 */

/** @type {Record<string, string>} */
const FORMS = { xlsx: "Workbook (.xlsx)", csv: "Table (.csv)", yaml: "Config (.yaml)" };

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
 * Whether a file leaves nothing unused but what the last version did, so that the user has seen them.
 * @param {import("./reading.js").Unused[][]} both
 */
function isAsBefore(...both) {
  // Rows above it may have come or gone.
  const [now, before] = both.map((unused) => unused.map(({ where, why }) => where.replace(/row \d+/, "") + why));
  return now.every((part) => before.includes(part));
}

/**
 * A place to choose or drop a file. It opens as a deck, unless its reading has something to show first.
 * @param {object} place
 * @param {string} place.label
 * @param {() => string} place.game
 * @param {import("./deck.js").Deck} [place.after] The version that the file is to follow.
 * @param {(deck: import("./deck.js").Deck) => unknown} place.onKept
 * @param {Terms} terms
 * @param {AbortSignal} signal
 */
export function uploader({ label, game, after, onKept }, { why_off, largest_file }, signal) {
  if (why_off) return h("p.muted", sentence(why_off));
  const picker = h("input", {
    type: "file",
    accept: ".xlsx,.csv,.tsv,.txt,.yaml,.yml,.json",
    hidden: true,
    onchange: () => take(picker.files),
  });
  const choose = button(".primary", label, () => picker.click());
  const status = h("div", { role: "status" });
  /**
   * What was said of a file that is being mended, for when it is chosen again.
   * @type {import("./reading.js").Answers | undefined}
   */
  let earlier;
  /** @type {HTMLDialogElement | undefined} */
  let dialog;

  /** @param {string} reason */
  const refuse = (reason) => {
    put(status, h(".fault", h("b", "That file was not taken"), h("p", reason)));
    status.scrollIntoView({ block: "nearest" });
  };

  /**
   * @param {string} name
   * @param {ArrayBuffer} body
   * @param {boolean} mustShow
   */
  async function read(name, body, mustShow) {
    /** @type {(path: string, said: Record<string, object | undefined>) => Promise<any>} */
    function sendFile(path, said) {
      const query = new URLSearchParams({ game: game(), name, ...(after && { after: after.id }) });
      for (const [key, answers] of Object.entries(said)) if (answers) query.set(key, JSON.stringify(answers));
      return send(`${path}?${query}`, { method: "POST", body });
    }

    /** @param {import("./reading.js").Answers} answers */
    const keep = (answers) => sendFile("decks", { answers }).then((deck) => signal.aborted || onKept(deck));
    /** @param {import("./reading.js").Answers} answers */
    const again = (answers) => sendFile("readings", { answers }).then((reading) => ((earlier = answers), reading));
    const first = await sendFile("readings", mustShow ? { answers: after?.answers } : { earlier });
    const { account, answers } = first;
    if (!account || (!mustShow && isClean(account) && isAsBefore(account.unused, after?.unused ?? [])))
      return keep(answers);
    if (!signal.aborted) dialog = showReading(name, first, { read: again, keep, chooseAgain: () => picker.click() });
  }

  /**
   * @param {string} name
   * @param {() => Promise<ArrayBuffer>} load
   */
  async function open(name, load, mustShow = false) {
    choose.disabled = true;
    put(status, h("p.muted", `Reading ${name}…`));
    try {
      await read(name, await load(), mustShow);
      put(status);
    } catch (error) {
      // A reason starts with the file's name, which keeps its case.
      const reason = /** @type {Error} */ (error).message;
      refuse(reason.toLowerCase().startsWith(name.toLowerCase()) ? name[0] + reason.slice(1) : reason);
    } finally {
      choose.disabled = false;
    }
  }

  /** @param {FileList} files */
  function take([file, ...more]) {
    picker.value = ""; // So that the same file can be chosen again, once it is mended.
    if (!file || choose.disabled) return;
    dialog?.close();
    if (more.length) return refuse("A deck is one file: drop one at a time.");
    if (file.size > largest_file)
      return refuse(`${file.name} is larger than the limit of ${largest_file.toLocaleString("en")} bytes.`);
    const unreadable = () => Promise.reject(new Error(`${file.name} cannot be read. Choose a saved file, and not a folder.`));
    open(file.name, () => file.arrayBuffer().catch(unreadable));
  }

  /** @param {import("./deck.js").Deck} deck */
  const review = ({ id, name }) => open(name, async () => (await fetch(`api/decks/${id}/file`)).arrayBuffer(), true);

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
  return h(
    ".uploader",
    h(".drop", choose, h("span.muted", "or drop it on this page"), picker),
    after && !/\.(ya?ml|json)$/i.test(after.name) && button("", "See or change how it is read", () => review(after)),
    status,
  );
}
