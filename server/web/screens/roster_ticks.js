// Which rows of a class list are meant, and the controls that tick many at once.
import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { select } from "../core/forms.js";
import { language, t } from "../core/i18n.js";
import { columnName } from "./roster_columns.js";

/** @import { Preview, Query, Row } from './roster_sources.js' */

/** A column with more values than this does not divide a class into groups. */
const MOST_GROUPS = 50;

/** As `2-30,41`, which keeps the address short. @param {number[]} numbers In rising order. */
export function ranges(numbers) {
  /** @type {[number, number][]} */
  const runs = [];
  for (const number of numbers) {
    const last = runs.at(-1);
    if (last?.[1] === number - 1) last[1] = number;
    else runs.push([number, number]);
  }
  return runs.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join();
}

/**
 * What has the server take exactly the `wanted` rows for people.
 * @param {Row[]} rows As it reads them with none skipped or kept.
 * @param {number[]} wanted
 * @param {string[]} waived Rules that a row may break, since the teacher has vouched for it.
 * @returns {Query}
 */
export function rowsQuery(rows, wanted, waived) {
  const isWanted = new Set(wanted);
  /** @param {Row} row */
  const isDoubted = ({ use, rule }) => use === "skipped" || waived.includes(rule ?? "");
  const numbers = (/** @type {Row[]} */ some) => ranges(some.map(({ row }) => row));
  const skip_rows = numbers(rows.filter(({ row, use }) => use === "person" && !isWanted.has(row)));
  const keep_rows = numbers(rows.filter((row) => isDoubted(row) && isWanted.has(row.row)));
  return { ...(skip_rows && { skip_rows }), ...(keep_rows && { keep_rows }) };
}

/** People are ticked and other rows are not, until the teacher says otherwise. */
export class Ticks {
  /** @type {Map<number, boolean>} */
  #chosen = new Map();
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {Row} row */
  has({ row, use }) {
    return use !== "headings" && (this.#chosen.get(row) ?? use === "person");
  }

  /** @param {Row[]} rows @param {boolean} isTicked */
  set(rows, isTicked) {
    for (const { row } of rows) this.#chosen.set(row, isTicked);
    this.#changed();
  }
}

/** The rows that have each value of a column. @param {Row[]} people @param {number} index */
function groupsBy(people, index) {
  /** @type {Map<string, Row[]>} */
  const groups = new Map();
  for (const row of people) {
    const value = row.cells[index].trim();
    if (!groups.has(value)) groups.set(value, []);
    groups.get(value)?.push(row);
  }
  return [...groups].sort(([a], [b]) => a.localeCompare(b, language, { numeric: true }));
}

/** @param {string} value @param {Row[]} rows @param {Ticks} ticks */
function groupBox(value, rows, ticks) {
  const box = h("input", { type: "checkbox", onchange: () => ticks.set(rows, box.checked) });
  const name = h("bdi", "", value || t("ticks.empty"));
  return {
    element: h("label", "pill", box, name, " ", h("small", "", `(${rows.length})`)),
    draw() {
      box.checked = rows.every((row) => ticks.has(row));
      box.indeterminate = !box.checked && rows.some((row) => ticks.has(row));
    },
  };
}

/**
 * All, none, and those who share a value. None of them ticks a row that is not a person's.
 * @param {Row[]} rows @param {Preview['table']['columns']} columns @param {Ticks} ticks
 */
export function tickingControls(rows, columns, ticks) {
  const people = rows.filter(({ use }) => use === "person");
  /** @type {[string, string][]} */
  const dividing = columns.flatMap((column, index) => {
    const count = groupsBy(people, index).length;
    const divides = column.use === "ignored" && count > 1 && count < people.length;
    return divides && count <= MOST_GROUPS ? [[String(index), columnName(column)]] : [];
  });
  const choice = select(t("ticks.by"), "group", [["", t("ticks.choose")], ...dividing]);
  const pills = h("div", { class: "pills", role: "group", "aria-label": t("ticks.groups") });
  /** @type {ReturnType<typeof groupBox>[]} */
  let boxes = [];

  function draw() {
    pills.hidden = boxes.length === 0;
    for (const box of boxes) box.draw();
  }

  choice.addEventListener("change", () => {
    const index = choice.querySelector("select")?.value;
    const groups = index ? groupsBy(people, Number(index)) : [];
    boxes = groups.map(([value, members]) => groupBox(value, members, ticks));
    pills.replaceChildren(...boxes.map(({ element }) => element));
    draw();
  });
  const all = button(t("ticks.all"), () => ticks.set(people, true));
  const none = button(t("ticks.none"), () => ticks.set(rows, false));
  const controls = h("div", "row ticking", all, none, dividing.length > 0 && choice);
  return { element: h("div", "stack", controls, pills), draw };
}
