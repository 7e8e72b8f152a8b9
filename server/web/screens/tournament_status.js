// Where a tournament stands, and what it is waiting for.
import { h, update } from "../core/dom.js";
import { dateOf, listOf, t } from "../core/i18n.js";
import { clockFace, every, msUntil } from "../core/time.js";
import { formatOf, tournaments } from "../core/tournaments.js";

/** @import { Tournament } from '../core/types.js' */

const DAY_MS = 86400000;
/** What only some games wait for, while the tournament goes on. */
const QUEUES = ["place", "host"];

/** @param {Tournament} tournament */
export const takesEntrants = ({ status, format }) =>
  status === "open" || (status === "running" && formatOf(format).takesLateEntrants);

/** @param {Tournament} tournament */
export const isUnderWay = ({ status }) => status === "open" || status === "running";

/** A ladder past its end, which only waits for the games under way. @param {Tournament} tournament */
export const isClosing = ({ status, ends_at }) =>
  status === "running" && ends_at !== null && msUntil(ends_at) <= 0;

/** @param {Tournament} tournament */
export function progressOf({ status, format, paused, round, rounds }) {
  if (status === "running" && paused) return t("tournament.paused");
  if (status === "running" && !formatOf(format).hasRounds) return t("tournament.under_way");
  return t(`tournament.${status}`, { round, rounds: rounds ?? round });
}

/** @param {Tournament} tournament */
function outcomeOf({ status, winners }) {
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
  if (!time || (status !== "open" && status !== "running")) return "";
  return msUntil(time) > DAY_MS
    ? t(`tournament.${key}.on`, { date: dateOf(time) })
    : t(`tournament.${key}`, { time: clockFace(msUntil(time) + 999) });
}

/** @param {Tournament} tournament */
const queueOf = ({ waiting_for, games_waiting: count }) =>
  QUEUES.includes(waiting_for ?? "") && t(`tournament.waiting_for.${waiting_for}`, { count });

/** Two lines that keep themselves up to date. @param {string} id @param {AbortSignal} signal */
export function statusLines(id, signal) {
  const status = h("p", { class: "status", role: "status" });
  const countdown = h("p", { class: "countdown", role: "timer" });
  function draw() {
    const event = tournaments.get(id);
    if (!event) return;
    update(status, h("strong", "", progressOf(event)), " ", outcomeOf(event));
    update(countdown, [countdownOf(event), queueOf(event)].filter(Boolean).join(" "));
    countdown.hidden = !countdown.textContent;
  }
  tournaments.watch(id, draw, signal);
  every(250, signal, draw);
  return [status, countdown];
}
