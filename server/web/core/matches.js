// Every version of a match that the page hears of passes through here, whatever brought it.
import { Channel } from "./channel.js";
import { session, sessionChanges } from "./session.js";

/** @import { Match, Side } from './types.js' */

/** @type {Side[]} */
export const SIDES = ["x", "o"];

/** @type {Channel<Match>} */
export const matchChanges = new Channel();

/** The player's unfinished matches and invitations. @type {Map<string, Match>} */
export const myMatches = new Map();

sessionChanges.listen(() => myMatches.clear());

/** @type {Map<string, number>} */
const versions = new Map();

/** @param {Match} match */
export const isOver = (match) => match.status === "finished" || match.status === "aborted";

/** @param {Match} match */
export const isInvited = (match) =>
  match.status === "waiting" && match.invited.includes(session()?.name ?? "");

/** Goes by id, since another device may have changed the name. @param {Match} match */
export function isMyTurn({ you, players, player_ids, to_move }) {
  return (
    you !== null && to_move.includes(players[you][player_ids[you].indexOf(session()?.id ?? "")])
  );
}

/** @param {string} name */
export const isComputer = (name) => name.startsWith("computer-");

/** The side that made the move which led to `ply`. @param {number} ply @returns {Side} */
export const moverOf = (ply) => (ply % 2 ? "x" : "o");

/** @param {Side} side @returns {Side} */
export const otherSide = (side) => (side === "x" ? "o" : "x");

/** @param {Match} match */
export function publish(match) {
  // An equal version passes, since it has fresher clocks.
  if (match.version < (versions.get(match.id) ?? 0)) return match;
  versions.set(match.id, match.version);
  // A spectator's stream is anonymous, and may still be open just after joining.
  match.you = SIDES.find((side) => match.player_ids[side].includes(session()?.id ?? "")) ?? null;
  if (!isOver(match) && (match.you || isInvited(match))) myMatches.set(match.id, match);
  else myMatches.delete(match.id);
  matchChanges.send(match);
  return match;
}
