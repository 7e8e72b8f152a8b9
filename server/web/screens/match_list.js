import { h } from "../core/dom.js";
import { clockName, dateOf, t } from "../core/i18n.js";
import { isInvited, isMyTurn, matches, SIDES } from "../core/matches.js";
import { address } from "../core/router.js";
import { mark } from "../games/icons.js";
import { variantTags } from "../games/options.js";
import { headline, reasonOf, sideName } from "../match/wording.js";

/**
 * One line of a list of matches.
 * @param {import('../core/types.js').Match} listed
 * @param {boolean} [impersonal] For someone else's list, where "you" would be taken for them.
 */
export function matchItem(listed, impersonal = false) {
  const known = matches.get(listed.id);
  const match = known && known.version > listed.version ? known : listed;
  const sides = SIDES.map((side) => h("span", "", mark(side), h("bdi", "", sideName(match, side))));
  const game = [t(`game.${match.game}`), ...variantTags(match.game, match.options)];
  const details = [...game, clockName(match.clock), dateOf(match.created_at)];
  const pressing = isMyTurn(match) || isInvited(match);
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
        pressing ? "outcome urgent" : "outcome",
        headline(match, impersonal ? null : match.you),
        " ",
        h("small", "", reasonOf(match)),
      ),
    ),
  );
}
