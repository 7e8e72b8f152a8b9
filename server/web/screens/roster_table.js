// A class list as it was read, with a box to tick beside each row.
import { button } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { hasText, t } from "../core/i18n.js";
import { columnName } from "./roster_columns.js";

/** @import { Preview, Row } from './roster_sources.js' */
/** @import { Ticks } from './roster_ticks.js' */

/**
 * What the last check said of a row.
 * @typedef {object} Remark
 * @property {string} text
 * @property {boolean} [isFault]
 * @property {string | null} [label]
 * @property {string | null} [external_id]
 */

/** A thousand rows of a grade book would be too many cells for a phone. */
const ROWS_IN_A_PAGE = 100;

/** @param {Row} row */
function whyLeftOut({ use, why }) {
  if (use === "headings") return t("skipped.the_headings");
  if (use === "person") return t("skipped.asked");
  return t(hasText(`skipped.${why}`) ? `skipped.${why}` : "skipped.other");
}

/** @param {Row} row @param {Ticks} ticks */
function line(row, ticks) {
  const who = row.label ?? row.cells.find((cell) => cell.trim()) ?? row.external_id ?? "";
  const box = h("input", {
    type: "checkbox",
    "aria-label": t("list.row", { row: row.row, text: who }),
    disabled: row.use === "headings",
    onchange: () => ticks.set([row], box.checked),
  });
  const reading = h("td");
  const element = h(
    "tr",
    "",
    h("td", "", h("label", "check", box, row.row)),
    reading,
    row.cells.map((cell) => h("td", "", h("bdi", "", cell))),
  );

  /** @param {Remark | undefined} remark */
  function draw(remark) {
    box.checked = ticks.has(row);
    const said = box.checked ? remark : { text: whyLeftOut(row) };
    const { label, external_id } = { ...(row.use === "person" && row), ...said };
    element.className = box.checked ? (said?.isFault ? "faulty" : "") : "left-out";
    update(
      reading,
      h("div", "", h("bdi", "", label), " ", h("small", "", external_id)),
      h("small", "remark", said?.text),
    );
  }
  return { row: row.row, element, draw };
}

/** @param {Row[]} rows @param {Preview['table']['columns']} columns @param {Ticks} ticks */
export function createListTable(rows, columns, ticks) {
  const body = h("tbody");
  const head = h(
    "tr",
    "",
    [t("column.row"), t("table.read_as")].map((text) => h("th", { scope: "col" }, text)),
    columns.map((column) =>
      h(
        "th",
        { scope: "col", class: column.use === "ignored" ? null : "used" },
        h("bdi", "", columnName(column)),
        " ",
        h("small", "", t(`use.${column.use}`)),
      ),
    ),
  );
  const label = t("table.title");
  const scroller = h(
    "div",
    { class: "scroller class-table", tabindex: 0, role: "group", "aria-label": label },
    h("table", { "aria-label": label }, h("thead", "", head), body),
  );
  const pager = h("select", { "aria-label": t("table.page") });
  for (let first = 0; first < rows.length; first += ROWS_IN_A_PAGE) {
    const last = Math.min(first + ROWS_IN_A_PAGE, rows.length) - 1;
    pager.append(
      h("option", "", t("table.rows", { first: rows[first].row, last: rows[last].row })),
    );
  }
  pager.hidden = rows.length <= ROWS_IN_A_PAGE;
  /** @type {ReturnType<typeof line>[]} */
  let lines = [];
  /** @type {Map<number, Remark>} */
  let remarks = new Map();

  function draw(latest = remarks) {
    remarks = latest;
    for (const one of lines) one.draw(remarks.get(one.row));
  }

  function turnPage() {
    const first = pager.selectedIndex * ROWS_IN_A_PAGE;
    lines = rows.slice(first, first + ROWS_IN_A_PAGE).map((row) => line(row, ticks));
    draw();
    body.replaceChildren(...lines.map(({ element }) => element));
    scroller.scrollTop = 0;
  }

  /** Puts the focus on a row's box, whichever page has it. @param {number} number */
  function goTo(number) {
    const index = rows.findIndex(({ row }) => row === number);
    if (index < 0) return;
    pager.selectedIndex = Math.floor(index / ROWS_IN_A_PAGE);
    turnPage();
    const { element } = lines[index % ROWS_IN_A_PAGE];
    element.scrollIntoView({ block: "center" });
    element.querySelector("input")?.focus({ preventScroll: true });
  }

  pager.addEventListener("change", turnPage);
  turnPage();
  // Each row is a stop for the Tab key.
  const end = h("div", { tabindex: -1 });
  const skip = button(t("table.skip"), () => end.focus(), "skip");
  return { element: h("div", "class-rows", pager, skip, scroller, end), draw, goTo };
}
