// @ts-check
// The step between a spreadsheet and a deck: the user's own tables, and what each part of them is taken for.

import { button, counted, h, put, range, showDialog, spaced } from "../dom.js";
import { sentence } from "./words.js";

/**
 * @typedef {"columns" | "sheets" | "rows"} Part
 * @typedef {Record<Part, Record<string, string>>} Answers
 * @typedef {{where: string, sheet: string | null, row: number | null, column: number | null}} Place
 * @typedef {Place & {text: string, choices: {label: string, answers: Answers}[]}} Problem
 * @typedef {Place & {why: string}} Unused
 * @typedef {{number: number, letter: string, header: string, key: string, meaning: string | null, choices: string[]}} Column
 * @typedef {{header_row: number, holds: string | null, columns: Column[]}} Table
 * @typedef {{number: number, key: string, role: string, cells: Record<string, string>}} Row
 * @typedef {{name: string | null, hidden: boolean, used: boolean, tables: Table[], rows: Row[]}} Sheet
 * @typedef {{sheets: Sheet[], questions: Problem[], mistakes: Problem[], unused: Unused[], notes: string[]}} Account
 * @typedef {{answers: Answers, account: Account}} Reading
 */

// Of a long sheet, only these and the rows that something is said of are drawn, until all are asked for.
const FIRST_ROWS = 60;
/** @type {Record<string, string>} */
const ROLES = { card: "a card", option: "an option", header: "a header", ignore: "not used" };
/** @type {Record<string, string>} */
const MEANINGS = { ignore: "not used", count: "count (copies)", like: "like (its model)" };

/** @param {Account} account */
export const isClean = ({ questions, mistakes }) => !questions.length && !mistakes.length;

/** @param {Unused[]} unused */
export const unusedList = (unused) =>
  h(
    "ul.unused",
    unused.map(({ where, why }) => h("li", h("b", where), `: ${why}`)),
  );

/**
 * @param {string} label
 * @param {string[][]} choices
 * @param {string} chosen Empty while it is in question.
 * @param {(value: string) => void} choose
 */
function menu(label, choices, chosen, choose) {
  const options = [...(chosen ? [] : [["", "?"]]), ...choices].map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  const tone = chosen ? chosen.startsWith("ignore") && "idle" : "asked";
  const element = h("select", { "aria-label": label, class: tone, onchange: () => choose(element.value) }, options);
  return element;
}

/**
 * @param {Sheet} sheet
 * @param {Reading} reading
 * @param {(part: Part, key: string, value: string) => void} answer
 * @param {Set<string | null>} unfolded
 */
function sheetSection(sheet, { account, answers }, answer, unfolded) {
  /** @type {<T extends Place>(places: T[]) => T[]} */
  const here = (places) => places.filter((place) => place.sheet === sheet.name);
  const [questions, mistakes, unused] = [here(account.questions), here(account.mistakes), here(account.unused)];
  const numbers = [...new Set(sheet.rows.flatMap(({ cells }) => Object.keys(cells).map(Number)))].sort((a, b) => a - b);
  const tables = new Map(sheet.tables.map((table) => [table.header_row, table]));
  const remarked = new Set([...questions, ...mistakes, ...unused].map(({ row }) => row));
  const named = sheet.name === null ? "" : ` of ${sheet.name}`;

  /** @param {Table} table */
  function menus(table) {
    const cells = numbers.map((number) => {
      const column = table.columns.find((each) => each.number === number);
      if (!column) return h("td");
      const isAsked = questions.some((place) => place.column === number);
      const choices = column.choices.map((key) => [key, MEANINGS[key] ?? spaced(key)]);
      const chosen = column.meaning ?? answers.columns[column.key] ?? (isAsked ? "" : "ignore");
      const label = `Column ${column.header || column.letter}${named}`;
      return h("td", menu(label, choices, chosen, (value) => answer("columns", column.key, value)));
    });
    return h("tr.menus", h("td"), cells);
  }

  /**
   * @param {Row} row
   * @param {Table | undefined} table
   */
  function line(row, table) {
    const said = answers.rows[row.key];
    const role = { asked: "", unused: "ignore" }[row.role] ?? row.role;
    const choices = Object.entries(said === "ignore_section" ? { ...ROLES, [said]: "not used, nor its rows" } : ROLES);
    const choose = menu(`Row ${row.number}${named}`, choices, said ?? role, (value) => answer("rows", row.key, value));
    const cells = numbers.map((number) => {
      /** @param {Place} place */
      const isAt = (place) => place.row === row.number && (place.column ?? number) === number;
      const isRead = Boolean(table?.columns.find((each) => each.number === number)?.meaning);
      const tone = mistakes.some(isAt) ? "wrong" : questions.some(isAt) ? "asked" : !isRead && "idle";
      return h("td", { class: tone, title: row.cells[number] }, row.cells[number]);
    });
    return h(`tr.is-${row.role}`, h("th", { scope: "row" }, h("span", row.number, choose)), cells);
  }

  function grid() {
    let table = tables.get(0);
    const rows = sheet.rows.flatMap((row, at) => {
      const own = tables.get(row.number);
      table = own ?? table;
      const isShown = at < FIRST_ROWS || own || remarked.has(row.number) || unfolded.has(sheet.name);
      return isShown ? [[own && menus(own), line(row, table)]] : [];
    });
    const hidden = sheet.rows.length - rows.length;
    const showAll = () => (unfolded.add(sheet.name), put(body, grid()));
    return [
      h(".sheet", { tabindex: 0, "data-sheet": sheet.name ?? "" }, h("table", rows)),
      hidden > 0 && button(".quiet", `Show ${counted(hidden, "more row")}`, showAll),
    ];
  }

  const body = h(".stack", grid());
  const name = sheet.name;
  if (name === null) return body;
  const isAsked = questions.some(({ row, column }) => row === null && column === null);
  const chosen = answers.sheets[name] ?? (isAsked ? "" : sheet.used ? "use" : "ignore");
  const choices = Object.entries({ use: "is read", ignore: "is not used" });
  return h(
    "section.stack",
    h(
      "h3.field",
      h("span", `Sheet “${name}”${sheet.hidden ? " (hidden)" : ""}`),
      menu(`Sheet ${name}`, choices, chosen, (value) => answer("sheets", name, value)),
    ),
    chosen === "ignore" && !questions.length ? h("details", h("summary", counted(sheet.rows.length, "row")), body) : body,
  );
}

/**
 * @param {string} name
 * @param {Reading} first
 * @param {object} steps
 * @param {(answers: Answers) => Promise<Reading>} steps.read
 * @param {(answers: Answers) => Promise<unknown>} steps.keep
 * @param {() => void} steps.chooseAgain
 */
export function showReading(name, first, { read, keep, chooseAgain }) {
  let [reading, isBusy] = [first, false];
  const [body, foot, trouble] = [h(".stack"), h("footer.buttons"), h("div", { role: "alert" })];
  /** @type {Set<string | null>} */
  const unfolded = new Set();

  /** @param {() => Promise<unknown>} work */
  async function attempt(work) {
    if (isBusy) return;
    const focused = document.activeElement?.ariaLabel;
    [isBusy, body.inert] = [true, true];
    put(trouble);
    await work().catch((error) => put(trouble, h("p.fault", error.message)));
    [isBusy, body.inert] = [false, false];
    draw();
    if (focused) [...body.querySelectorAll("select")].find((each) => each.ariaLabel === focused)?.focus();
  }

  /** @param {Partial<Answers>} more */
  function add(more) {
    const { columns, sheets, rows } = reading.answers;
    return readWith({
      columns: { ...columns, ...more.columns },
      sheets: { ...sheets, ...more.sheets },
      rows: { ...rows, ...more.rows },
    });
  }

  /** @param {Answers} answers */
  const readWith = (answers) => attempt(async () => (reading = await read(answers)));

  /**
   * @param {string} noun
   * @param {Problem[]} problems
   */
  function listed(noun, problems) {
    const items = problems.map(({ where, text, choices }) =>
      h(
        "li",
        h("p", where ? [h("b", sentence(where, "")), `: ${text}`] : sentence(text)),
        h(
          ".buttons",
          choices.map(({ label, answers }) => button("", asAnAnswer(label), () => add(answers))),
        ),
      ),
    );
    return items.length > 0 && h(`section.problems.${noun}s`, h("h3", counted(items.length, noun)), h("ul", items));
  }

  function draw() {
    const { account, answers } = reading;
    const scrolled = [...body.querySelectorAll(".sheet")].map((each) => [each.scrollLeft, each.scrollTop]);
    /** @type {(part: Part, key: string, value: string) => void} */
    const answer = (part, key, value) => void add({ [part]: { [key]: value } });
    put(
      body,
      listed("question", account.questions),
      listed("mistake", account.mistakes),
      account.mistakes.length > 0 && h("p.muted", "Mend the mistakes in your file, save it, and choose it again."),
      account.sheets.map((sheet) => sheetSection(sheet, reading, answer, unfolded)),
      account.unused.length > 0 && h("section", h("h3", "Not used"), unusedList(account.unused)),
      account.notes.map((note) => h("p.muted", sentence(note))),
    );
    const sheets = body.querySelectorAll(".sheet");
    for (const at of range(Math.min(sheets.length, scrolled.length))) sheets[at].scrollTo(...scrolled[at]);
    const hasAnswers = Object.values(answers).some((said) => Object.keys(said).length > 0);
    put(
      foot,
      button(".primary", "Open the deck", () => attempt(() => keep(answers)), { disabled: !isClean(account) }),
      button("", "Choose the file again", chooseAgain),
      hasAnswers && button(".quiet", "Forget my answers", () => readWith({ columns: {}, sheets: {}, rows: {} })),
    );
  }

  draw();
  const lead = "The menus say what each column and row is taken for. Your answers are kept for the next version.";
  const dialog = showDialog(`How ${name} is read`, h("p.muted", lead), body, h(".foot", trouble, foot));
  dialog.classList.add("reading", "own-decks");
  return dialog;
}

/**
 * The reader's labels lead up to a flag: "if it is 'count'", "to leave it out".
 * @param {string} label
 */
const asAnAnswer = (label) => sentence(label.replace(/^(if|to) /, ""), "");
