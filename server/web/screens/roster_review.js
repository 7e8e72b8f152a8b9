// The screen on which a teacher settles how a class list is read, before anything is done with it.
// It draws a Draft, for entering a class and for grading one alike.
import { ApiError } from "../core/api.js";
import { button } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { explain, t } from "../core/i18n.js";
import { columnPickers, columnsIgnored } from "./roster_columns.js";
import { Draft } from "./roster_draft.js";
import { createListTable } from "./roster_table.js";
import { tickingControls } from "./roster_ticks.js";

/** @import { Child } from '../core/dom.js' */
/** @import { Checker, Report } from './roster_draft.js' */
/** @import { Query, Row, Source } from './roster_sources.js' */
/** @import { Remark } from './roster_table.js' */
/** @import { Ticks } from './roster_ticks.js' */

/**
 * @template {Report} Answer
 * @typedef {object} Purpose What the list is for.
 * @property {HTMLElement} options The fields of its own parameters.
 * @property {(item: Answer['items'][number]) => string} remark
 * @property {(answer: Answer) => Child[]} summary
 * @property {(rule: string) => void} refused Lets it offer a way on.
 * @property {(count: number) => string} action The label of its button.
 * @property {(queryFor: (rows?: number[]) => Query, shown: Answer) => Promise<unknown>} act
 */

/** The refusals of a list that may be right as it was read. */
const DOUBTS = ["rival_columns", "rival_headings", "extra_cells"];

/**
 * The two things that are at odds, which only a problem's English text names.
 * @type {Record<string, RegExp>}
 */
const CAUSES = {
  rival_columns: /\((\d+)\) and .*\((\d+)\)/,
  changed_person: /belongs to "(.*)", but this row is "(.*)"\. If/,
};

/** @param {unknown} error */
function explainWithCause(error) {
  const { problem, message = "" } = error instanceof ApiError ? error : {};
  const [, first, second] = CAUSES[problem?.rule]?.exec(message) ?? [];
  const cause = first ? ` ${t(`review.cause.${problem?.rule}`, { first, second })}` : "";
  return explain(error) + cause;
}

/**
 * A check tells only of the first fault, and the preview of all that are in the file itself.
 * @param {Row[]} rows @param {ApiError} refusal @returns {[number, Remark][]}
 */
const faultsIn = (rows, refusal) =>
  [...rows, refusal.problem]
    .filter(({ row, rule }) => row && rule)
    .map(({ row, rule }) => [row, { text: t(`list.${rule}`), isFault: true }]);

/** All that is built anew when the file is read with other columns. @param {Source} source @param {Ticks} ticks */
function createSheet(source, ticks) {
  const { rows, preview } = source;
  const columns = preview?.table.columns ?? [];
  const ticking = tickingControls(rows, columns, ticks);
  const table = createListTable(rows, columns, ticks);
  const ignored = preview && preview.ignored_columns.length > 0 && columnsIgnored(preview);
  return {
    source,
    ticking,
    table,
    element: h("div", "stack", ticking.element, table.element, ignored),
  };
}

/**
 * Ends once the first verdict is there, with the focus on it.
 * @template {Report} Answer
 * @param {HTMLElement} place
 * @param {Source} source
 * @param {Checker<Answer> & Purpose<Answer>} purpose
 */
export async function showReview(place, source, purpose) {
  const draft = new Draft(source, purpose, { draw, isShown: () => element.isConnected });
  const pickers =
    source.preview && columnPickers(source.preview, (reading) => draft.chooseColumns(reading));
  const summary = h("div", { class: "stack", role: "status" });
  const problem = h("p", { class: "problem", role: "alert", tabindex: -1 });
  const ways = h("div", "row");
  const go = button("", act, "primary");
  let sheet = createSheet(source, draft.ticks);

  async function act() {
    // A click that comes early is not kept for later: the teacher has yet to see the verdict.
    const { answer } = draft.verdict();
    if (!answer) return;
    await draft.confirm(answer);
    await purpose.act(draft.queryMaker(), answer);
  }

  /** It goes once it is pressed, so it hands the focus on. @param {string} key @param {() => unknown} action */
  const way = (key, action) =>
    button(t(key), () => {
      go.focus();
      return action();
    });

  /** Settles the present doubt in favour of what the table shows. */
  function vouch() {
    const { error } = draft.verdict();
    const rule = error instanceof ApiError && error.problem.rule;
    return rule === "rival_columns" ? pickers?.confirm() : draft.waive(rule);
  }

  /** @param {ApiError} refusal */
  function waysOn({ passing, problem: { row, rule } }) {
    if (passing) return way("review.retry", () => draft.checkAfresh());
    const hasBox = draft.source.rows.some((one) => one.row === row && one.use !== "headings");
    return [
      hasBox && button(t("review.go_to", { row }), () => sheet.table.goTo(row)),
      DOUBTS.includes(rule) && way("review.as_shown", vouch),
    ];
  }

  /** @param {Answer} [answer] @returns {[number, Remark][]} */
  const outcomesIn = (answer) =>
    (answer?.items ?? []).map((item) => [item.row, { ...item, text: purpose.remark(item) }]);

  function draw() {
    if (sheet.source !== draft.source) {
      const old = sheet.element;
      sheet = createSheet(draft.source, draft.ticks);
      old.replaceWith(sheet.element);
      if (draft.source.preview) pickers?.draw(draft.source.preview);
    }
    const { answer, error, isEmpty } = draft.verdict();
    const refusal = error instanceof ApiError && error;
    sheet.ticking.draw();
    sheet.table.draw(new Map(refusal ? faultsIn(draft.source.rows, refusal) : outcomesIn(answer)));
    const waiting = !error && h("p", "", t(isEmpty ? "review.nobody" : "review.checking"));
    update(summary, ...(answer ? purpose.summary(answer) : [waiting]));
    update(problem, Boolean(error) && explainWithCause(error));
    update(ways, refusal && waysOn(refusal));
    if (refusal) purpose.refused(refusal.problem.rule);
    update(go, purpose.action(draft.tickedRows().length));
    // Not `disabled`, which would throw the focus away.
    go.ariaDisabled = String(!answer);
  }

  purpose.options.addEventListener("input", () => draft.changed());
  const verdict = [summary, problem, ways, h("div", "row", go)];
  const element = h(
    "div",
    "stack class-review",
    pickers?.element,
    sheet.element,
    purpose.options,
    verdict,
  );
  place.replaceChildren(element);
  const focused = document.activeElement;
  await draft.settle();
  if (document.activeElement !== focused) return;
  // At the foot of the screen, which leaves the most room for the table.
  go.scrollIntoView({ block: "nearest" });
  (draft.verdict().error ? problem : go).focus({ preventScroll: true });
}
