import { botBadge, orEmpty } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { clockName, dateOf, listOf, t } from "../core/i18n.js";
import {
  hasLost,
  isHosted,
  isInvited,
  isMyTurn,
  isOver,
  matches,
  seatedIds,
  SIDES,
} from "../core/matches.js";
import { isBot, learnOfBots } from "../core/people.js";
import { address } from "../core/router.js";
import { mark } from "../games/icons.js";
import { variantTags } from "../games/options.js";
import { awaitsMyStart } from "../match/invitations.js";
import { asPlayed, headline, reasonOf, sideName } from "../match/wording.js";

/** @import { Match } from '../core/types.js' */

/** @param {Match} match */
function revisionOf(match) {
  const revision = match.annulled ?? match.correction;
  if (!revision) return null;
  const { note } = revision;
  return h("small", "correction", note && h("q", "", note), " ", asPlayed(match));
}

/** @param {Match} listed @param {boolean} impersonal */
function matchItem(listed, impersonal) {
  // No stream tells of a match that is over, so there the list knows best.
  const known = !isOver(listed) && matches.get(listed.id);
  const match = known && known.version > listed.version ? known : listed;
  const sides = SIDES.map((side) => {
    const reserved = match.invitations.filter((one) => one.side === side).map(({ name }) => name);
    const name = h(
      "bdi",
      "",
      listOf([...match.players[side], ...reserved]) || sideName(match, side),
    );
    return h("span", "", mark(side), name, botBadge(match.player_ids[side].some(isBot)));
  });
  const game = [t(`game.${match.game}`), ...variantTags(match.game, match.options)];
  const details = [...game, clockName(match.clock), dateOf(match.created_at)];
  const pressing = isMyTurn(match) || isInvited(match) || awaitsMyStart(match);
  // A program's author looks for its losses, and for how it failed.
  const isToStudy = !impersonal && isHosted(match) && hasLost(match);
  const failure = isToStudy && match.result?.detail;
  return h(
    "li",
    "",
    h(
      "a",
      { class: "entry", href: address("match", match.id) },
      h("span", "who", sides),
      h("small", "", details.join(" · ")),
      h(
        "span",
        pressing ? "outcome urgent" : isToStudy ? "outcome lost" : "outcome",
        headline(match, impersonal ? null : match.you),
        " ",
        h("small", "", reasonOf(match, impersonal ? null : match.you)),
      ),
      failure && h("small", "correction", h("q", "", failure)),
      revisionOf(match),
    ),
  );
}

/**
 * @param {object} [options]
 * @param {string} [options.none] The key of the text for when there are none.
 * @param {boolean} [options.impersonal] For another's list, where "you" would be taken for them.
 */
export function createMatchList({ none, impersonal = false } = {}) {
  const element = h("ul", "entries");
  /** @type {Match[]} */
  let shown = [];
  let isWhole = true;

  function drawShown() {
    const items = shown.map((match) => matchItem(match, impersonal));
    update(element, none && isWhole ? orEmpty(items, none) : items);
  }

  return {
    element,
    /** @param {Match[]} list @param {boolean} [hasMore] Then an empty one does not mean none. */
    draw(list, hasMore) {
      [shown, isWhole] = [list, !hasMore];
      drawShown();
      void learnOfBots(list.flatMap(seatedIds), drawShown);
    },
  };
}
