// What a player has done at one game's puzzles. It is kept in the browser, apart for each player, and
// read afresh at each use, since another tab may have changed it.
//
// A move is stored before it is sent, and its ruling before it is shown, so a reload changes nothing.
// The day's puzzle and the run's count at whichever address they are met, and each only once.
import { newcomers } from "../core/identity.js";
import { session } from "../core/session.js";
import { recall, remember } from "../core/storage.js";
import { hasEnded } from "../match/exercise.js";

/** @import { Attempt } from '../match/exercise.js' */

/**
 * @typedef {object} Progress
 * @property {{id: string, day: string, attempt?: Attempt}} [daily]
 * @property {{last: string, count: number}} [days] In a row, up to the last day that was solved.
 * @property {{id: string, streak: number, isOver: boolean, attempt?: Attempt}} [run]
 * @property {number} [best]
 * @property {Record<number, string>} [lastShown] In runs: a puzzle's id, by the plies asked for.
 */

export const DAY_MS = 86400000;

const keyOf = (/** @type {string | undefined} */ player) => `puzzles.${player ?? "visitor"}`;

// A visitor who makes an account is the same person. One who signs in may be the next pupil.
newcomers.listen((id) => {
  if (session() || !recall(keyOf(undefined))) return;
  remember(keyOf(id), recall(keyOf(undefined)));
  remember(keyOf(undefined), null);
});

/** @param {Progress} progress @param {string} today */
export function daysInARow({ days }, today) {
  return days && Date.parse(today) - Date.parse(days.last) <= DAY_MS ? days.count : 0;
}

/** Of the run that is going on. @param {Progress} progress */
export const streakIn = ({ run }) => (run && !run.isOver ? run.streak : 0);

/** @param {{attempt?: Attempt}} kept */
export const isOpen = ({ attempt }) => !attempt || !hasEnded(attempt);

/** @param {Progress} progress @param {string} id @param {Attempt} attempt */
function count(progress, id, attempt) {
  const { daily, run } = progress;
  const { phase } = attempt;
  if (daily?.id === id && isOpen(daily)) {
    daily.attempt = attempt;
    if (phase === "solved")
      progress.days = { last: daily.day, count: daysInARow(progress, daily.day) + 1 };
    if (phase === "shown") delete progress.days;
  }
  if (run?.id === id && isOpen(run)) {
    run.attempt = attempt;
    if (phase === "wrong" || phase === "shown") run.isOver = true;
    if (phase === "solved" && !run.isOver) run.streak++;
    progress.best = Math.max(progress.best ?? 0, run.streak);
  }
}

/** Of whoever is signed in now, even if that changes. @param {string} game */
export function progressAt(game) {
  const key = keyOf(session()?.id);
  /** @returns {Progress} */
  const read = () => recall(key)?.[game] ?? {};
  /** @param {(progress: Progress) => void} alter */
  function change(alter) {
    const progress = read();
    alter(progress);
    remember(key, { ...recall(key), [game]: progress });
  }
  return {
    read,

    /** @param {string} id @param {string} day */
    beginDay: (id, day) =>
      change((progress) => {
        // A day that is solved stays so, should a restored site give it another puzzle.
        const isSolved = progress.days?.last === day;
        if (progress.daily?.day !== day || (progress.daily.id !== id && !isSolved))
          progress.daily = { id, day };
      }),

    /** @param {string} id @param {number} plies As asked for. @param {number} streak */
    beginRunPuzzle: (id, plies, streak) =>
      change((progress) => {
        progress.run = { id, streak, isOver: false };
        progress.lastShown = { ...progress.lastShown, [plies]: id };
      }),

    /** @param {string} id @param {Attempt} attempt */
    note: (id, attempt) => change((progress) => count(progress, id, attempt)),
  };
}
