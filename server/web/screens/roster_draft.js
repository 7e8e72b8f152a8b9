// A class list while its teacher looks it over: what they have chosen, and what the server makes of that.
//
// Its rows come from the server's preview, which is asked again only when other columns are chosen.
// What would become of each row comes from a *check*: a dry run, or a report of grades. Every
// change takes the verdict away at once, unless the last check still holds. One request runs at a
// time, after a pause, and its answer counts only while it is about the present choices.
import { ApiError } from "../core/api.js";
import { sleep } from "../core/time.js";
import { readFile } from "./roster_sources.js";
import { rowsQuery, Ticks } from "./roster_ticks.js";

/** @import { Query, Source } from './roster_sources.js' */

/** How long the teacher must leave it alone. */
const QUIET_MS = 400;
/** The server takes 60 lists at once, and then one every 5 seconds. We leave some for other uses. */
const QUICK_CHECKS = 20;
const SLOW_CHECK_MS = 5000;

/** @typedef {{items: {row: number, label: string | null, external_id: string | null}[]}} Report */

/**
 * @template {Report} Answer
 * @typedef {object} Checker
 * @property {() => Query} query Its own parameters.
 * @property {(query: Query) => Promise<Answer>} check
 * @property {boolean} rowsStandAlone Whether an answer holds for fewer rows too, so that unticking
 *   needs no check.
 */

/** @template {Report} Answer */
export class Draft {
  ticks = new Ticks(() => this.changed());
  /** The file and its rows, as they are read with none skipped or kept. */
  source;
  #checker;
  #view;
  /** The headings and columns that the teacher has chosen. @type {Query} */
  #reading = {};
  /** Those with which the source's rows were read. */
  #readingOfRows = this.#reading;
  /** @type {string[]} */
  #waived = [];
  /** @type {{settings: string, rows: Set<number>, answer?: Answer, error?: unknown} | null} */
  #lastCheck = null;
  #checks = 0;
  #checkedAt = -Infinity;
  #changedAt = -Infinity;
  /** @type {Promise<void> | null} */
  #settling = null;

  /**
   * @param {Source} source
   * @param {Checker<Answer>} checker
   * @param {{draw: () => void, isShown: () => boolean}} view
   */
  constructor(source, checker, view) {
    this.source = source;
    this.#checker = checker;
    this.#view = view;
  }

  tickedRows() {
    return this.source.rows.filter((row) => this.ticks.has(row)).map(({ row }) => row);
  }

  #settings() {
    return { ...this.source.query, ...this.#reading, ...this.#checker.query() };
  }

  /** Gives the parameters for any of the rows, by the choices that hold now. */
  queryMaker() {
    const [settings, rows, waived] = [this.#settings(), this.source.rows, [...this.#waived]];
    return (wanted = this.tickedRows()) => ({ ...settings, ...rowsQuery(rows, wanted, waived) });
  }

  /** @param {boolean} exactly Or else a check of more rows will do. */
  #isChecked(exactly = !this.#lastCheck?.answer || !this.#checker.rowsStandAlone) {
    const [last, ticked] = [this.#lastCheck, this.tickedRows()];
    if (last?.settings !== JSON.stringify(this.#settings())) return false;
    return (
      ticked.every((row) => last.rows.has(row)) && (!exactly || ticked.length === last.rows.size)
    );
  }

  /**
   * An answer about the ticked rows, or why there is none. Neither, while it is being checked.
   * @returns {{answer?: Answer, error?: unknown, isEmpty?: boolean}}
   */
  verdict() {
    const ticked = new Set(this.tickedRows());
    if (ticked.size === 0 && this.#reading === this.#readingOfRows) return { isEmpty: true };
    const { answer, error } = (this.#isChecked() && this.#lastCheck) || {};
    if (!answer) return { error };
    return { answer: { ...answer, items: answer.items.filter(({ row }) => ticked.has(row)) } };
  }

  async #readRows() {
    const [{ file, query }, reading] = [this.source, this.#reading];
    const preview = file && (await readFile(file, { ...query, ...reading }));
    if (!preview || reading !== this.#reading) return;
    this.source = { file, query, preview, rows: preview.table.rows };
    this.#readingOfRows = reading;
  }

  async #ask() {
    const asked = { settings: JSON.stringify(this.#settings()), rows: new Set(this.tickedRows()) };
    try {
      // The rows may then be others, so their check is left for the next turn.
      if (this.#reading !== this.#readingOfRows) return await this.#readRows();
      this.#checks++;
      this.#checkedAt = performance.now();
      const answer = await this.#checker.check(this.queryMaker()());
      // An earlier event's roster may have grown since it was read.
      if (answer.items.some(({ row }) => !asked.rows.has(row)))
        throw new ApiError(409, { code: "class_changed" });
      this.#lastCheck = { ...asked, answer };
    } catch (error) {
      this.#lastCheck = { ...asked, error };
    }
  }

  async #catchUp() {
    const hasVerdict = () => Object.values(this.verdict()).some(Boolean);
    while (!hasVerdict() && this.#view.isShown()) {
      const allowedAt = this.#checks < QUICK_CHECKS ? 0 : this.#checkedAt + SLOW_CHECK_MS;
      const waitMs = Math.max(this.#changedAt + QUIET_MS, allowedAt) - performance.now();
      await (waitMs > 0 ? sleep(waitMs) : this.#ask());
      this.#view.draw();
    }
  }

  /** Ends once there is a verdict, or nobody to show one to. */
  settle() {
    this.#view.draw();
    return (this.#settling ??= this.#catchUp().finally(() => (this.#settling = null)));
  }

  changed() {
    this.#changedAt = performance.now();
    void this.settle();
  }

  checkAfresh() {
    this.#lastCheck = null;
    return this.settle();
  }

  /** @param {Query} reading */
  chooseColumns(reading) {
    this.#reading = reading;
    this.#lastCheck = null;
    this.changed();
  }

  /** Keeps the rows that break it as they are. @param {string} rule */
  waive(rule) {
    this.#waived.push(rule);
    return this.checkAfresh();
  }

  /** Fails unless exactly the ticked rows have the outcome that was shown. @param {Answer} shown */
  async confirm(shown) {
    if (this.#isChecked(true)) return;
    await this.checkAfresh();
    if (JSON.stringify(this.verdict().answer?.items) !== JSON.stringify(shown.items))
      throw new ApiError(409, { code: "list_changed" });
  }
}
