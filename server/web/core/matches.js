// Every version of a match that the page hears of passes through here.
import { get, hurriedMs, isNotFound } from "./api.js";
import { Channel } from "./channel.js";
import { session, sessionChanges } from "./session.js";
import { Store } from "./store.js";

/** @import { Match, Side } from './types.js' */
/** @typedef {Side | 'draw' | 'both_lost' | 'annulled'} Outcome A side is the winner. */

/** @type {Side[]} */
export const SIDES = ["x", "o"];

/** A deadline that moves by less has only been rounded; by more, a pause was given back. */
const ROUNDING_MS = 100;
const SHORT_MS = 3600000;

/** @type {Store<Match>} */
export const matches = new Store();

/** The player's unfinished matches and invitations. @type {Map<string, Match>} */
export const myMatches = new Map();

/** Sent whenever those may have changed. @type {Channel<void>} */
export const myMatchChanges = new Channel();

/** A match that the site no longer has, after a backup was restored. @type {Channel<Match>} */
export const matchLosses = new Channel();

/** @param {Match} match */
export const isOver = (match) => match.status === "finished" || match.status === "aborted";

/**
 * How a finished match counts, after any correction or annulment. Every screen asks here.
 * @param {Match} match @returns {Outcome}
 */
export const finalOutcome = (match) => (match.annulled ? "annulled" : ruledOutcome(match));

/** As played or corrected. Its tournament's table goes by this, even once it is annulled.
 * @param {Match} match @returns {Outcome} */
export const ruledOutcome = (match) =>
  match.correction ? (match.correction.winner ?? "draw") : playedOutcome(match);

/** Whether the player has. @param {Match} match */
export const hasLost = (match) =>
  Boolean(match.you && match.result) &&
  ![match.you, "draw", "annulled"].includes(finalOutcome(match));

/** A host moves for its entrants, and keeps its clock. @param {Match} match */
export const isHosted = (match) => Boolean(match.programs);

/** How it ended on the board, which is what the ratings keep.
 * @param {Match} match @returns {Outcome} */
export const playedOutcome = ({ result }) =>
  result?.winner ?? (result?.reason === "forfeit" ? "both_lost" : "draw");

/** @param {Match} match */
export const myInvitation = (match) => match.invitations.find(({ id }) => id === session()?.id);

/** @param {Match} match */
export const isInvited = (match) => match.status === "waiting" && Boolean(myInvitation(match));

/** What the match calls the player. Another device may have changed it. @param {Match} match */
export const myNameIn = ({ you, players, player_ids }) =>
  you ? players[you][player_ids[you].indexOf(session()?.id ?? "")] : undefined;

/** @param {Match} match */
export const isMyTurn = (match) => match.to_move.includes(myNameIn(match) ?? "");

/** @param {string} name */
export const isComputer = (name) => name.startsWith("computer-");

/** @param {Match} match */
export const hasComputer = ({ players }) => SIDES.some((side) => players[side].some(isComputer));

/** The side that made the move which led to `ply`. @param {number} ply @returns {Side} */
export const moverOf = (ply) => (ply % 2 ? "x" : "o");

/** @param {string[]} line @param {string[]} start */
export const beginsWith = (line, start) => start.every((move, index) => move === line[index]);

/** Those played since its opening. @param {Match} match */
export const ownPlies = ({ ply, opening_plies }) => ply - opening_plies;

/** From then on a game cannot be called off, and leaving it is a loss. @param {Match} match */
export const haveBothMoved = (match) => ownPlies(match) >= 2;

/** The people and programs in it, without the computer. @param {Match} match */
export const seatedIds = ({ players, player_ids }) =>
  SIDES.flatMap((side) => player_ids[side].filter((_, seat) => !isComputer(players[side][seat])));

/** @param {import('./types.js').ClockControl} clock */
export const firstTurnMs = (clock) =>
  (clock.per_move_ms ?? clock.initial_ms ?? 0) + (clock.first_move_extra_ms ?? 0);

/** Whether the side has yet to make its first move. @param {Match} match @param {Side} side */
export const awaitsFirstMove = (match, side) => ownPlies(match) < (match.turn === side ? 2 : 1);

/** @param {Side} side @returns {Side} */
export const otherSide = (side) => (side === "x" ? "o" : "x");

/** Counted from the answer's arrival, since this device's date may be wrong.
 * @param {Match} match @param {Side} side */
export function leftMs(match, side) {
  const isRunning = match.turn === side && !isHosted(match);
  const spentMs = isRunning ? performance.now() - match.heardAt : 0;
  return (match.clock?.[`${side}_ms`] ?? Infinity) - spentMs;
}

/** Whether every second counts for the side. @param {Match} match @param {Side} side */
export const isShortOfTime = (match, side) => leftMs(match, side) < SHORT_MS;

/** An answer that was held up must not put time back on the clock. @param {Match} match */
function lateness(match) {
  const known = matches.get(match.id);
  if (!match.turn || known?.version !== match.version) return 0;
  if (!match.clock?.deadline_at || !known.clock?.deadline_at) return 0;
  const shift = Date.parse(match.clock.deadline_at) - Date.parse(known.clock.deadline_at);
  const excess = match.clock[`${match.turn}_ms`] - leftMs(known, match.turn);
  return Math.abs(shift) < ROUNDING_MS ? Math.max(0, excess) : 0;
}

/** @param {Match} match */
function keep(match) {
  // An answer may be to whoever was signed in before.
  match.you = SIDES.find((side) => match.player_ids[side].includes(session()?.id ?? "")) ?? null;
  return matches.put(match, match.version);
}

/** Gives the newest version known. @param {Match} match */
export function publish(match) {
  match.heardAt = performance.now() - lateness(match);
  return keep(match);
}

/** @param {Match} match */
function lose(match) {
  matches.forget(match.id);
  myMatches.delete(match.id);
  matchLosses.send(match);
  myMatchChanges.send();
}

/** @param {string} id @returns {Promise<Match>} */
export async function readMatch(id, failures = 0) {
  const knownVersion = matches.get(id)?.version ?? 0;
  try {
    /** @type {Match} */
    const match = await get(`/matches/${encodeURIComponent(id)}`, {}, hurriedMs(failures));
    if (match.version >= knownVersion) return publish(match);
    // Older than what was known before asking: the answer is not late, the site has gone back. What
    // a stream has brought meanwhile was dropped as old, so it takes one more reading.
    matches.forget(id);
    publish(match);
    return await readMatch(id, failures);
  } catch (error) {
    const known = matches.get(id);
    if (known && isNotFound(error)) lose(known);
    throw error;
  }
}

/** For the player who has signed in since. @param {string} id */
export function reconsider(id) {
  const match = matches.get(id);
  if (match) keep({ ...match });
}

matches.changes.listen(({ item: match }) => {
  if (!isOver(match) && (match.you || isInvited(match))) myMatches.set(match.id, match);
  else myMatches.delete(match.id);
  myMatchChanges.send();
});

sessionChanges.listen(({ isAnother }) => {
  if (isAnother) myMatches.clear();
  myMatchChanges.send();
});
