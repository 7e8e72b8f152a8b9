// The teacher looks a class list over, and settles how it is read, before anything is done with it.
//
// The table comes from the server's preview, which is asked again only when other columns are
// chosen. What would become of each row comes from a *check*: a dry run, or a report of grades.
// Every change takes the verdict away at once. One check runs at a time, after a pause, and its
// answer is drawn only if it is still about what the screen shows.
import { ApiError } from "../core/api.js";
import { button } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { explain, t } from "../core/i18n.js";
import { sleep } from "../core/time.js";
import { columnPickers, columnsIgnored } from "./roster_columns.js";
import { readFile } from "./roster_sources.js";
import { createListTable } from "./roster_table.js";
import { rowsQuery, tickingControls, Ticks } from "./roster_ticks.js";

/** @import { Child } from '../core/dom.js' */
/** @import { Query, Source } from './roster_sources.js' */
/** @import { Remark } from './roster_table.js' */

/** How long the teacher must leave it alone. */
const QUIET_MS = 400;
/** The server takes 60 lists at once, and then one every 5 seconds. We leave some for other uses. */
const QUICK_CHECKS = 20;
const SLOW_CHECK_MS = 5000;

/** The refusals of a list that may be right as it was read. */
const DOUBTS = ["rival_columns", "rival_headings", "extra_cells"];

/** The two things that are at odds, which only a problem's English text names. @type {Record<string, RegExp>} */
const CAUSES = {
  rival_columns: /\((\d+)\) and .*\((\d+)\)/,
  changed_person: /belongs to "(.*)", but this row is "(.*)"\. If/,
};

/** @param {unknown} error */
function causeOf(error) {
  if (!(error instanceof ApiError)) return "";
  const { rule } = error.problem;
  const [, first, second] = CAUSES[rule]?.exec(error.message) ?? [];
  return first ? t(`review.cause.${rule}`, { first, second }) : "";
}

/** @typedef {{row: number, label: string | null, external_id: string | null}} Item */

/**
 * @template {{items: Item[]}} Answer
 * @typedef {object} Purpose What the list is for.
 * @property {HTMLElement} options Its own fields.
 * @property {() => Query} query What they say.
 * @property {(query: Query) => Promise<Answer>} check
 * @property {boolean} rowsStandAlone Whether an answer holds for fewer rows too, so that unticking needs no check.
 * @property {(item: Answer['items'][number]) => string} remark
 * @property {(answer: Answer) => Child[]} summary
 * @property {(count: number) => string} action The label of its button.
 * @property {(query: Query, queryFor: (rows: number[]) => Query) => Promise<unknown>} act
 * @property {(rule: string) => void} refused Lets it offer a way on.
 */

/**
 * @template {{items: Item[]}} Answer
 * @param {Source} source
 * @param {Purpose<Answer>} purpose
 */
export function createReview(source, purpose) {
  let { rows, preview } = source;
  /** The headings and columns that the teacher has chosen. @type {Query} */
  let reading = {};
  /** Those with which `rows` were read. */
  let shownReading = reading;
  /** @type {{settings: string, ticked: Set<number>, answer?: Answer, error?: unknown} | null} */
  let checked = null;
  /** @type {string[]} */
  const waived = [];
  let changedAt = -Infinity;
  let checkedAt = -Infinity;
  let checks = 0;
  /** @type {Promise<void> | null} */
  let settling = null;

  const ticks = new Ticks(changed);
  const pickers = preview && columnPickers(preview, chooseColumns);
  const sheet = h("div", "stack");
  const summary = h("div", { class: "stack", role: "status" });
  const problem = h("p", { class: "problem", role: "alert", tabindex: -1 });
  const ways = h("div", "row");
  const go = button("", act, "primary");
  let parts = buildSheet();

  const tickedRows = () => rows.filter((row) => ticks.has(row)).map(({ row }) => row);
  const settings = () => ({ ...source.query, ...reading, ...purpose.query() });
  const query = () => ({ ...settings(), ...rowsQuery(rows, tickedRows(), waived) });

  function buildSheet() {
    const columns = preview?.table.columns ?? [];
    const ticking = tickingControls(rows, columns, ticks);
    const table = createListTable(rows, columns, ticks);
    sheet.replaceChildren(ticking.element, table.element);
    if (preview?.ignored_columns.length) sheet.append(columnsIgnored(preview));
    return { ticking, table };
  }

  /** Whether the last check holds for what is chosen now. */
  function isChecked(exactly = !checked?.answer || !purpose.rowsStandAlone) {
    const ticked = tickedRows();
    if (checked?.settings !== JSON.stringify(settings())) return false;
    if (exactly && ticked.length !== checked.ticked.size) return false;
    return ticked.every((row) => checked?.ticked.has(row));
  }

  /** The last check's, as far as it is about the ticked rows. */
  function answerNow() {
    const answer = isChecked() ? checked?.answer : undefined;
    const ticked = new Set(tickedRows());
    return answer && { ...answer, items: answer.items.filter(({ row }) => ticked.has(row)) };
  }

  const hasNothingToCheck = () => reading === shownReading && !tickedRows().length;

  /** @param {Answer | undefined} answer @param {unknown} error @returns {Map<number, Remark>} */
  function remarksOn(answer, error) {
    const remarks = new Map();
    for (const item of answer?.items ?? []) {
      const { row, label, external_id } = item;
      remarks.set(row, { label, external_id, text: purpose.remark(item) });
    }
    if (!(error instanceof ApiError)) return remarks;
    // A check tells of the first fault, and the preview of all that are in the file itself.
    for (const { row, rule } of [...rows, error.problem])
      if (row && rule) remarks.set(row, { text: t(`list.${rule}`), isFault: true });
    return remarks;
  }

  /** Settles the doubt that the last check raised, in favour of what the table shows. */
  function vouch() {
    const { rule } = checked?.error instanceof ApiError ? checked.error.problem : {};
    if (rule === "rival_columns") pickers?.confirm();
    else waived.push(rule);
    void checkAfresh();
  }

  /** @param {unknown} error */
  function waysOn(error) {
    if (!(error instanceof ApiError)) return null;
    const { row, rule } = error.problem;
    if (error.passing) return button(t("review.retry"), checkAfresh);
    const hasBox = rows.some((one) => one.row === row && one.use !== "headings");
    return [
      hasBox && button(t("review.go_to", { row }), () => parts.table.goTo(row)),
      DOUBTS.includes(rule) && button(t("review.as_shown"), vouch),
    ];
  }

  function draw() {
    const answer = answerNow();
    const error = isChecked() ? checked?.error : undefined;
    const count = tickedRows().length;
    parts.ticking.draw();
    parts.table.draw(remarksOn(answer, error));
    const waiting = t(hasNothingToCheck() ? "review.nobody" : "review.checking");
    update(
      summary,
      ...(answer && count ? purpose.summary(answer) : [!error && h("p", "", waiting)]),
    );
    update(problem, Boolean(error) && `${explain(error)} ${causeOf(error)}`);
    update(ways, waysOn(error));
    update(go, purpose.action(count));
    // Not `disabled`, which would throw the focus away.
    go.ariaDisabled = String(!answer || !count);
  }

  /** @param {Query} chosen */
  async function readAgain(chosen) {
    if (!source.file) return;
    const latest = await readFile(source.file, { ...source.query, ...chosen });
    if (chosen !== reading) return;
    [preview, rows, shownReading] = [latest, latest.table.rows, chosen];
    pickers?.draw(latest);
    parts = buildSheet();
  }

  async function check() {
    const asked = { settings: JSON.stringify(settings()), ticked: new Set(tickedRows()) };
    try {
      // The rows may then be others, so their check is left for the next turn.
      if (reading !== shownReading) return await readAgain(reading);
      checks++;
      checkedAt = performance.now();
      const answer = await purpose.check(query());
      // An earlier event's roster may have grown since it was read.
      if (answer.items.some(({ row }) => !asked.ticked.has(row)))
        throw new ApiError(409, { code: "class_changed" });
      checked = { ...asked, answer };
    } catch (error) {
      checked = { ...asked, error };
      if (error instanceof ApiError && isChecked()) purpose.refused(error.problem.rule);
    }
  }

  const msToWait = () =>
    Math.max(changedAt + QUIET_MS, checks < QUICK_CHECKS ? 0 : checkedAt + SLOW_CHECK_MS) -
    performance.now();

  async function catchUp() {
    // A list that nobody is looking at any longer is not checked.
    while (!isChecked() && !hasNothingToCheck() && element.isConnected) {
      await (msToWait() > 0 ? sleep(msToWait()) : check());
      draw();
    }
  }

  function settle() {
    draw();
    return (settling ??= catchUp().finally(() => (settling = null)));
  }

  function changed() {
    changedAt = performance.now();
    void settle();
  }

  function checkAfresh() {
    // The button that asked for it is about to go.
    go.focus();
    checked = null;
    return settle();
  }

  /** @param {Query} chosen */
  function chooseColumns(chosen) {
    reading = chosen;
    checked = null;
    changed();
  }

  async function act() {
    // A click that comes early is not kept for later: the teacher has yet to see the verdict.
    const shown = answerNow();
    if (!shown?.items.length) return;
    if (!isChecked(true)) {
      await checkAfresh();
      if (JSON.stringify(answerNow()?.items) !== JSON.stringify(shown.items))
        throw new ApiError(409, { code: "list_changed" });
    }
    const [chosen, all] = [settings(), rows];
    /** @param {number[]} wanted */
    const queryFor = (wanted) => ({ ...chosen, ...rowsQuery(all, wanted, waived) });
    await purpose.act(query(), queryFor);
  }

  purpose.options.addEventListener("input", changed);
  const element = h(
    "div",
    "stack class-review",
    pickers?.element,
    sheet,
    purpose.options,
    summary,
    problem,
    ways,
    h("div", "row", go),
  );

  return {
    /** Ends once the first verdict is there, with the focus on it. @param {HTMLElement} place */
    async showIn(place) {
      place.replaceChildren(element);
      const focused = document.activeElement;
      await settle();
      if (document.activeElement === focused) (checked?.error ? problem : go).focus();
    },
  };
}
