// Leads from one of the player's matches to the next that waits for their move.
import { h, spoken } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { hasComputer, isHosted, isMyTurn, leftMs, myMatches } from "../core/matches.js";
import { address } from "../core/router.js";
import { msUntil } from "../core/time.js";

/** @import { Match } from '../core/types.js' */

/** The computer does not mind waiting. @param {Match} match */
const awaitsMyMove = (match) =>
  isMyTurn(match) && !isHosted(match) && Boolean(match.clock || !hasComputer(match));

/** Until the match is lost, by its clock or else by its expiry. @param {Match} match */
function dueInMs(match) {
  if (match.clock && match.turn) return leftMs(match, match.turn);
  return match.expires_at ? msUntil(match.expires_at) : Number.MAX_SAFE_INTEGER;
}

/** To the one that is due soonest, with how many wait. @param {Match} shown */
export function nextGameLink(shown) {
  const waiting = [...myMatches.values()]
    .filter((match) => match.id !== shown.id && awaitsMyMove(match))
    .sort((a, b) => dueInMs(a) - dueInMs(b));
  if (!shown.you || !waiting.length) return null;
  const count = waiting.length;
  const title = t("match.next.waiting", { count });
  const kind = `button next-game${isMyTurn(shown) ? "" : " primary"}`;
  return h(
    "a",
    { class: kind, href: address("match", waiting[0].id), title },
    t("match.next"),
    h("b", { "aria-hidden": "true" }, count),
    spoken(title),
  );
}
