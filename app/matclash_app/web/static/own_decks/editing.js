// @ts-check
// Changing a deck's cards and options on its page. The changes gather until they are made a version.

import { post } from "../api.js";
import { button, counted, h, put, remember, remembered } from "../dom.js";
import { LONGEST_NOTE, openNewVersion } from "./versions.js";
import { shown, withoutKeys } from "./words.js";

/**
 * @typedef {number | boolean | string} Value
 * @typedef {{key: (string | number)[], label: string, title: string, value: Value | null, kind?: "name" | "optional"}} Field
 * `label` names it within its form, and `title` among all of the deck's.
 * @typedef {{key: Field["key"], title: string, from: Value | null, value: Value | null}} Edit
 */

/** @param {string} name */
export const tidy = (name) => name.trim().replace(/\s+/g, " ");

export const nameInput = (value = "") => h("input", { value, required: true, pattern: ".*\\S.*", maxlength: 60, "aria-label": "Name" });

/** @type {(a: {key: Field["key"]}) => (b: {key: Field["key"]}) => boolean} */
const isFor = (a) => (b) => JSON.stringify(a.key) === JSON.stringify(b.key);

/** @param {Edit[]} edits */
const inWords = (edits) =>
  edits.map(({ key, title, from, value }) => (key[2] === "like" ? title : `${title} ${shown(from)} → ${shown(value)}`)).join("; ");

/**
 * @param {Field} field
 * @param {Value | null} value
 * @param {string} example Of an ability.
 */
function control({ label, value: now, kind }, value, example) {
  const named = { "aria-label": label };
  if (typeof now === "boolean") {
    const box = h("input", { type: "checkbox", checked: Boolean(value), ...named });
    return { element: box, read: () => box.checked };
  }
  if (kind === "name") {
    const name = nameInput(String(value));
    return { element: name, read: () => tidy(name.value) };
  }
  if (typeof now === "string") {
    const text = h("textarea", { rows: 2, spellcheck: "false", placeholder: `None. For example, ${example}`, ...named }, value);
    return { element: text, read: () => text.value.trim() };
  }
  const number = h("input", { type: "number", required: now !== null && !kind, placeholder: kind && "none", value, ...named });
  return { element: number, read: () => (number.value === "" ? null : number.valueAsNumber) };
}

/** @param {import("./deck.js").Deck["phrases"]} phrases */
function phraseList(phrases) {
  const parts = [...new Set(phrases.map(([part]) => part))].map((part) => [
    part && h("dt", part),
    phrases.filter(([each]) => each === part).map(([, phrase]) => h("dd", phrase)),
  ]);
  return h("details", h("summary", "The phrases of an ability"), h("dl.phrases.scrolling", { tabindex: 0 }, parts));
}

/** @param {import("./deck.js").Deck} deck */
export function editor(deck) {
  const bar = h(".pending", { role: "status" });
  /** @type {Edit[]} */
  let edits = remembered("edits", {})[deck.id] ?? [];
  let isSaving = false;
  const example = deck.table === "scraplords" ? "“on activation: draw 1”" : "“on play: draw 1”";
  /** @type {((edits: Edit[]) => void)[]} */
  const listeners = [];

  /** @param {Edit[]} all */
  function setEdits(all) {
    edits = all;
    remember("edits", { ...remembered("edits", {}), [deck.id]: all.length ? all : undefined });
    drawBar();
    for (const listener of listeners) listener(edits);
  }

  /** @param {Edit[]} some In place of any with their keys. */
  function change(some) {
    setEdits([...edits.filter((edit) => !some.some(isFor(edit))), ...some.filter(({ from, value }) => value !== from)]);
  }

  /**
   * @param {Edit[]} all
   * @param {Element} trouble
   */
  async function makeVersion(all, trouble) {
    if (isSaving) return;
    if (!all.length) return void put(trouble, h("p.fault", "Nothing is changed yet."));
    isSaving = true;
    put(trouble, h("p.muted", "Changing your file…"));
    const wanted = { edits: all.map(({ key, value }) => ({ key, value })), comment: inWords(all).slice(0, LONGEST_NOTE) };
    try {
      const made = await post(`decks/${deck.id}/versions`, wanted);
      setEdits([]);
      await openNewVersion(made);
    } catch (error) {
      put(trouble, h("p.fault", withoutKeys(/** @type {Error} */ (error).message)));
    }
    isSaving = false;
  }

  function drawBar() {
    const trouble = h("div", { role: "alert" });
    const parts = [
      h("p", h("b", `${counted(edits.length, "change")}, not saved: `), inWords(edits)),
      trouble,
      h(
        ".buttons",
        button(".primary", "Save as a new version", () => makeVersion(edits, trouble)),
        button(".quiet", "Discard", () => setEdits([])),
      ),
    ];
    put(bar, edits.length > 0 && parts);
  }

  /**
   * For a dialog. With `more` buttons, it has those alone where the deck cannot be edited.
   * @param {Field[]} fields
   * @param {unknown[]} more
   */
  function form(fields, more = []) {
    if (!canEdit || !fields.length) return h(".buttons", more);
    const controls = fields.map((field) => control(field, (edits.find(isFor(field)) ?? field).value, example));
    const trouble = h("div", { role: "alert" });

    function gather() {
      change(fields.map(({ key, title, value }, at) => ({ key, title, from: value, value: controls[at].read() })));
    }

    /** @param {Event} event */
    function onsubmit(event) {
      event.preventDefault();
      gather();
      makeVersion(edits, trouble);
    }

    const element = h(
      "form.stack",
      { onsubmit, onchange: () => element.checkValidity() && gather() },
      h(
        ".edits",
        fields.map(({ label }, at) => h("label", h("span", label), controls[at].element)),
      ),
      trouble,
      fields.some(({ key }) => key[2] === "ability") && phraseList(deck.phrases),
      h(
        ".buttons",
        h("button.button.primary", "Save as a new version"),
        button("", "Change more first", () => element.reportValidity() && element.closest("dialog").close()),
        more,
      ),
    );
    return element;
  }

  const canEdit = deck.is_yours && !deck.why_off;
  if (canEdit) drawBar();
  /** @param {(edits: Edit[]) => void} listener Now, and after each change. */
  const watch = (listener) => (listeners.push(listener), listener(canEdit ? edits : []));
  /** @param {(edit: Edit) => boolean} isMeant */
  const drop = (isMeant) => setEdits(edits.filter((edit) => !isMeant(edit)));
  return { bar, form, change, drop, watch, canEdit };
}
