// An invitation is an unlisted match, and its address is the link to send. With a clock, it does not
// start until its maker is there too: see confirming.js.
import { listOf, nameOf, t } from "../core/i18n.js";
import { isInvited, myNameIn, SIDES } from "../core/matches.js";

/** @import { ClockControl, Match } from '../core/types.js' */

const WEEK_MS = 7 * 86400000;
/** For whoever has looked away while the seats filled. */
const RETURN_MS = 30000;

/** What a rematch is asked with, since it is an invitation too.
 * @param {{clock?: ClockControl | null}} match */
export const rematchSettings = ({ clock }) => ({ wait_ms: WEEK_MS, host_confirms: Boolean(clock) });

/** @param {{clock?: ClockControl | null, listed?: boolean} & Record<string, unknown>} settings */
export function asInvitation(settings) {
  const { clock, listed = false } = settings;
  return {
    ...settings,
    ...rematchSettings(settings),
    listed,
    clock: clock && { ...clock, first_move_extra_ms: RETURN_MS },
  };
}

/** Every seat is taken, and only its maker's word is missing. @param {Match} match */
export const awaitsStart = ({ status, players, team_size }) =>
  status === "waiting" && SIDES.every((side) => players[side].length === team_size);

/** @param {Match} match */
export const awaitsMyStart = (match) => awaitsStart(match) && match.creator === myNameIn(match);

/** What a match that has not begun is waiting for, in a few words. @param {Match} match */
export function waitingHeadline(match) {
  const { players, invited, team_size, listed, creator } = match;
  if (isInvited(match)) return t("status.invited");
  if (awaitsMyStart(match)) return t("waiting.my_start");
  if (awaitsStart(match)) return t("waiting.start", { name: nameOf(creator) });
  if (players.x.length + players.o.length + invited.length === 2 * team_size)
    return t("waiting.names", { names: listOf(invited) });
  if (listed) return t("status.waiting");
  // Anybody else who sees it has come by its link.
  return t(match.you ? "waiting.link" : "status.invited");
}
