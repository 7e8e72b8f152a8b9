// Where a tournament stands, and what it is waiting for.
import { h, update } from "../core/dom.js";
import { dateOf, listOf, t } from "../core/i18n.js";
import { clockFace, every, msUntil } from "../core/time.js";
import { formatOf, isUnderWay, tournaments } from "../core/tournaments.js";

/** @import { Tournament } from '../core/types.js' */

const DAY_MS = 86400000;
/** What only some games wait for, while the tournament goes on. */
const QUEUES = ["place", "host"];

/** A ladder past its end, which only waits for the games under way. @param {Tournament} tournament */
export const isClosing = ({ status, ends_at }) =>
  status === "running" && ends_at !== null && msUntil(ends_at) <= 0;

/** @param {Tournament} tournament */
export function takesEntrants(tournament) {
  const { status, format } = tournament;
  if (status === "running") return formatOf(format).takesLateEntrants && !isClosing(tournament);
  return status === "open";
}

/** @param {Tournament} tournament */
export const lacksEntrants = ({ status, format, entrants }) =>
  status === "open" && formatOf(format).hasRounds && entrants.length < 2;

/** @param {Tournament} tournament */
export function progressOf(tournament) {
  const { status, format, paused, round, rounds } = tournament;
  if (isClosing(tournament)) return t("tournament.closed");
  if (status === "running" && paused) return t("tournament.paused");
  if (status === "running" && !formatOf(format).hasRounds) return t("tournament.under_way");
  return t(`tournament.${status}`, { round, rounds: rounds ?? round });
}

/** @param {Tournament} tournament */
function outcomeOf({ status, winners, cancel_reason }) {
  if (cancel_reason) return t(`tournament.cancelled.${cancel_reason}`);
  if (status !== "finished") return "";
  return t(winners.length ? "tournament.winner" : "tournament.no_winner", {
    names: listOf(winners),
  });
}

/** @param {Tournament} tournament */
function countdownOf(tournament) {
  const { status, starts_at, next_round_at, ends_at, waiting_for } = tournament;
  if (isClosing(tournament)) return t("tournament.closing");
  if (waiting_for && !QUEUES.includes(waiting_for))
    return t(`tournament.waiting_for.${waiting_for}`);
  const [key, time] =
    status === "open"
      ? ["starts", starts_at]
      : ends_at
        ? ["ends", ends_at]
        : ["pause", next_round_at];
  if (!time || !isUnderWay(tournament)) return "";
  if (msUntil(time) <= 0) return t(`tournament.${key}.now`);
  return msUntil(time) > DAY_MS
    ? t(`tournament.${key}.on`, { date: dateOf(time) })
    : t(`tournament.${key}`, { time: clockFace(msUntil(time) + 999) });
}

/** @param {Tournament} tournament */
const queueOf = ({ waiting_for, games_waiting: count }) =>
  QUEUES.includes(waiting_for ?? "") && t(`tournament.waiting_for.${waiting_for}`, { count });

/** What it waits for, or "". @param {Tournament} tournament */
export function outlookOf(tournament) {
  const isAtRisk = tournament.starts_at && lacksEntrants(tournament);
  return [countdownOf(tournament), queueOf(tournament), isAtRisk && t("tournament.at_risk")]
    .filter(Boolean)
    .join(" ");
}

/** Two lines that keep themselves up to date. @param {string} id @param {AbortSignal} signal */
export function statusLines(id, signal) {
  const status = h("p", { class: "status", role: "status" });
  const countdown = h("p", { class: "countdown", role: "timer" });
  function draw() {
    const event = tournaments.get(id);
    if (!event) return;
    update(status, h("strong", "", progressOf(event)), " ", outcomeOf(event));
    update(countdown, outlookOf(event));
    countdown.hidden = !countdown.textContent;
  }
  tournaments.watch(id, draw, signal);
  every(250, signal, draw);
  return [status, countdown];
}
