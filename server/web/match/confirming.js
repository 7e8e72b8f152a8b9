// A timed invitation that is full waits for its maker. The page starts it for them, from any screen,
// while it is in view. But a short clock must run on nobody who cannot see it, so that is held back
// while another player is away, or while the maker has a short clock running elsewhere. The lobby
// then says why, and has a button.
//
// A tab that was left open keeps its player online. So being online counts as being there only for a
// few minutes after they took their seat, or came back to the site.
import { get } from "../core/api.js";
import { isHosted, myMatchChanges, myMatches, publish, seatedIds } from "../core/matches.js";
import { session } from "../core/session.js";
import { msUntil, sleep } from "../core/time.js";
import { act } from "./acts.js";
import { awaitsMyStart, awaitsStart } from "./invitations.js";

/** @import { Match, Player } from '../core/types.js' */
/** @typedef {{reason: 'checking' | 'busy' | 'away' | 'unsure', names: string[]}} Hold */

const HOUR_MS = 3600000;
/** A new guest takes their seat a moment before their stream opens, so the second look comes soon. */
const FIRST_PAUSE_MS = 1000;
const PAUSE_MS = 4000;
const RECENT_MS = 5 * 60000;
/** What a page hears so soon after it comes into view may be old news. */
const CATCHING_UP_MS = 5000;

/** When each match was last known to lack somebody, by `Date.now()`. @type {Map<string, number>} */
const lackedAt = new Map();

/** By the id of the match. @type {Map<string, Hold>} */
const holds = new Map();

/** Why a full match has not been started. @param {Match} match @returns {Hold} */
export const holdOn = (match) => holds.get(match.id) ?? { reason: "checking", names: [] };

/** @param {Match} match */
export const hasShortClock = ({ clock }) =>
  clock !== null && (clock.per_move_ms ?? clock.initial_ms ?? 0) < HOUR_MS;

const isBusy = () =>
  [...myMatches.values()].some(
    (match) => match.status === "active" && hasShortClock(match) && !isHosted(match),
  );

/** The longest that the others can have been waiting. @param {Match} match */
function longestWaitMs({ id, created_at }) {
  const since = lackedAt.get(id);
  return since ? Date.now() - since : -msUntil(created_at);
}

/** Keeps `lackedAt` for the matches that have a free seat. */
function watchSeats() {
  /** @type {string[]} */
  let lacking = [];
  let inViewAt = Date.now();
  const note = () => lacking.forEach((id) => lackedAt.set(id, Date.now()));
  myMatchChanges.listen(() => {
    // A page in view hears at once of a seat that is taken, so they lacked somebody until just now.
    if (!document.hidden && Date.now() - inViewAt > CATCHING_UP_MS) note();
    const waiting = [...myMatches.values()].filter(({ status }) => status === "waiting");
    lacking = waiting.filter((match) => !awaitsStart(match)).map(({ id }) => id);
  });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) note();
    else inViewAt = Date.now();
  });
}

/** @param {Match} match @returns {Promise<Hold | null>} */
async function findHold(match) {
  if (!hasShortClock(match)) return null;
  if (isBusy()) return { reason: "busy", names: [] };
  const others = seatedIds(match).filter((id) => id !== session()?.id);
  /** @type {[{items: Player[]}, {items: Match[]}]} */
  const [players, mine] = await Promise.all([
    get("/players", { ids: others.join() }),
    // A stream that has only just opened may not have told of them all yet.
    get("/matches", { player: session()?.name, status: "active" }),
  ]);
  mine.items.forEach(publish);
  if (isBusy()) return { reason: "busy", names: [] };
  const away = players.items.filter(({ online }) => !online);
  if (away.length) {
    lackedAt.set(match.id, Date.now());
    return { reason: "away", names: away.map(({ name }) => name) };
  }
  // A bot does not step away.
  const names = players.items.filter(({ bot }) => !bot).map(({ name }) => name);
  return names.length && longestWaitMs(match) > RECENT_MS ? { reason: "unsure", names } : null;
}

/** @param {Match} match @param {boolean} isFirstLook */
async function confirm(match, isFirstLook) {
  const hold = await findHold(match);
  if (hold) {
    if (hold.reason !== "away" || !isFirstLook) holds.set(match.id, hold);
    myMatchChanges.send();
  } else if (!document.hidden && myMatches.get(match.id)?.version === match.version) {
    await act(match, "join");
  }
}

export function startConfirming() {
  const due = () => (document.hidden ? [] : [...myMatches.values()].filter(awaitsMyStart));
  let isRunning = false;

  async function confirmAll() {
    if (isRunning) return;
    isRunning = true;
    for (let looks = 0; due().length; looks++) {
      // One at a time, since the first to start may hold back the next. A failure is tried again.
      for (const match of due()) await confirm(match, looks === 0).catch(() => undefined);
      if (due().length) await sleep(looks ? PAUSE_MS : FIRST_PAUSE_MS);
    }
    holds.clear();
    isRunning = false;
  }

  watchSeats();
  myMatchChanges.listen(confirmAll);
  document.addEventListener("visibilitychange", confirmAll);
}
