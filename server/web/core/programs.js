// The programs that entrants hand in to a hosted tournament: reading them, and showing their logs.
import { get } from "./api.js";
import { h } from "./dom.js";
import { dateOf } from "./i18n.js";
import { msUntil } from "./time.js";

/** @import { Program, Tournament } from './types.js' */

const LARGEST_PAGE = 200;

/**
 * The newest first. `latest` gives only each entrant's newest, and the one that plays.
 * @param {string} id A tournament's.
 * @param {{player?: string, latest?: true}} filter
 */
export async function readPrograms(id, filter) {
  /** @type {Program[]} */
  const programs = [];
  let cursor = null;
  do {
    const page = await get(`/tournaments/${id}/programs`, { ...filter, limit: LARGEST_PAGE, cursor });
    programs.push(...page.items);
    cursor = page.next_cursor;
  } while (cursor);
  return programs;
}

/** @param {Program} program */
export const isWaiting = ({ status }) => status === "waiting";

/** When handing in ends, or null if it ends with a start that has no date.
 * @param {Tournament} tournament */
export const deadlineOf = ({ submissions_close_at, ends_at, starts_at }) =>
  [submissions_close_at, ends_at].filter(Boolean).sort()[0] ?? starts_at;

/** @param {Tournament} tournament */
export function takesPrograms(tournament) {
  const { status } = tournament;
  if (status !== "open" && status !== "running") return false;
  // A start that is due may be held back, and programs are taken until it comes.
  const deadline = deadlineOf({ ...tournament, starts_at: null });
  return deadline ? msUntil(deadline) > 0 : status === "open";
}

/** Enough of a file's digest to tell it from the others. @param {string} sha256 */
export const digestTag = (sha256) => h("code", { title: sha256 }, sha256.slice(0, 7));

/** @param {Program} program */
export const versionName = ({ filename, created_at }) => [
  h("bdi", "", filename),
  " · ",
  dateOf(created_at),
];

/** It opens at its end, where a failure is told. @param {string} label @param {string} text */
export const logBox = (label, text) =>
  h("div", { class: "log", role: "group", tabindex: 0, "aria-label": label }, h("pre", "", text));
