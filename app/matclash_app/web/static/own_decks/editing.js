// @ts-check
// Changing a deck's numbers and abilities on its page. The changes gather until they are made a version.

import { post } from "../api.js";
import { button, counted, h, put, remember, remembered } from "../dom.js";
import { openNewVersion } from "./versions.js";
import { shown } from "./words.js";

/**
 * @typedef {number | boolean | string} Value
 * @typedef {{key: (string | number)[], label: string, title: string, value: Value | null}} Field
 * `label` names it within its form, and `title` among all of the deck's.
 * @typedef {{key: Field["key"], title: string, from: Value | null, value: Value}} Edit
 */

const LONGEST_NOTE = 300;

/** @param {Edit[]} edits */
const inWords = (edits) =>
  edits.map(({ title, from, value }) => `${title} ${shown(from)} → ${shown(value)}`).join("; ");

/**
 * @param {Field} field
 * @param {Value | null} value
 */
function control({ label, value: now }, value) {
  const named = { "aria-label": label };
  if (typeof now === "boolean") {
    const box = h("input", { type: "checkbox", checked: Boolean(value), ...named });
    return { element: box, read: () => box.checked };
  }
  if (typeof now === "string") {
    const text = h("textarea", { rows: 2, spellcheck: "false", placeholder: "on play: draw 1", ...named }, value);
    return { element: text, read: () => text.value.trim() };
  }
  const number = h("input", { type: "number", required: now !== null, value, ...named });
  return { element: number, read: () => (number.value === "" ? null : number.valueAsNumber) };
}

/** @param {import("./deck.js").Deck} deck */
export function editor(deck) {
  const bar = h(".pending", { role: "status" });
  /** @type {Edit[]} */
  let edits = remembered("edits", {})[deck.id] ?? [];
  let isSaving = false;

  /** @param {Edit[]} all */
  function setEdits(all) {
    edits = all;
    remember("edits", { ...remembered("edits", {}), [deck.id]: all.length ? all : undefined });
    drawBar();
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
      put(trouble, h("p.fault", /** @type {Error} */ (error).message));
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
   * @param {Element[]} more
   */
  function form(fields, more = []) {
    if (!canEdit || !fields.length) return h(".buttons", more);
    /** @type {(a: {key: Field["key"]}) => (b: {key: Field["key"]}) => boolean} */
    const isFor = (a) => (b) => JSON.stringify(a.key) === JSON.stringify(b.key);
    const controls = fields.map((field) => control(field, edits.find(isFor(field))?.value ?? field.value));
    const trouble = h("div", { role: "alert" });

    function gather() {
      const own = fields.map(({ key, title, value }, at) => ({ key, title, from: value, value: controls[at].read() }));
      const others = edits.filter((edit) => !fields.some(isFor(edit)));
      setEdits([...others, ...own.filter(({ from, value }) => value !== null && value !== from)]);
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
  return { bar, form, canEdit };
}
