// The teacher's say on which row of a file has its headings, and which columns its names and ids.
import { h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** @import { Preview, Query } from './roster_sources.js' */

/** As many as the server joins. */
const MOST_NAME_COLUMNS = 4;
const HEADING_ROWS_OFFERED = 50;
const SAMPLE_LENGTH = 40;

/** @param {Preview['table']['columns'][number]} column */
export const columnName = ({ heading, number }) => heading || t("columns.numbered", { number });

/** Two with one heading are told apart. @param {Preview['table']['columns']} columns */
const columnOptions = (columns) =>
  columns.map((column) => {
    const { heading, number } = column;
    const hasTwin = columns.some((other) => other !== column && other.heading === heading);
    return [
      number,
      heading && hasTwin ? t("columns.twin", { heading, number }) : columnName(column),
    ];
  });

/** @param {Preview} preview */
export function columnsIgnored({ ignored_columns: names }) {
  return h("small", "", t("roster.ignored", { names: names.join(", ") }));
}

/** @param {string} label @param {() => void} onchange */
function picker(label, onchange) {
  const control = h("select", { onchange });
  return {
    control,
    element: h("label", "field", h("span", "", label), control),
    /** @param {(string | number)[][]} options Values with their labels. @param {string | number} chosen */
    draw(options, chosen) {
      update(
        control,
        options.map(([value, text]) => h("option", { value }, text)),
      );
      control.value = String(chosen);
    },
  };
}

/**
 * They show the server's reading, and only what the teacher changes is sent back.
 * @param {Preview} first
 * @param {(reading: Query) => void} choose
 */
export function columnPickers(first, choose) {
  /** @type {Query} */
  let reading = {};
  /** @param {Query} changes */
  const change = (changes) => choose((reading = { ...reading, ...changes }));

  /** @returns {string} */
  const nameColumns = () =>
    [...new Set(names.map(({ control }) => control.value).filter(Number))].join() || "none";
  const chooseNames = () => change({ name_columns: nameColumns() });
  // Other headings may mean other columns, so those are left to the server again.
  const chooseHeadings = () => choose((reading = { heading_row: heading.control.value }));
  const heading = picker(t("columns.headings"), chooseHeadings);
  const names = Array.from({ length: MOST_NAME_COLUMNS }, (_, index) =>
    picker(t(index ? "columns.name.more" : "columns.name", { part: index + 1 }), chooseNames),
  );
  const id = picker(t("columns.id"), () => change({ id_column: id.control.value }));

  /** @param {Preview} preview */
  function draw({ heading_row, table: { columns, rows, name_order } }) {
    const starts = rows
      .filter(({ row }, index) => index < HEADING_ROWS_OFFERED || row === heading_row)
      .map(({ row, cells }) => {
        const text = cells.filter(Boolean).join(", ").slice(0, SAMPLE_LENGTH);
        return [row, t("list.row", { row, text })];
      });
    heading.draw([[0, t("columns.no_headings")], ...starts], heading_row ?? 0);
    const options = [["none", t("columns.none")], ...columnOptions(columns)];
    names.forEach((name, index) => {
      name.draw(options, name_order[index] ?? "none");
      name.element.hidden = index > name_order.length;
    });
    id.draw(options, columns.find(({ use }) => use === "id")?.number ?? "none");
  }

  /** Makes the server's guess the teacher's own choice. */
  const confirm = () =>
    change({
      heading_row: heading.control.value,
      name_columns: nameColumns(),
      id_column: id.control.value,
    });

  draw(first);
  const fields = [heading, ...names, id].map(({ element }) => element);
  return { element: h("div", "class-columns", fields), draw, confirm };
}
