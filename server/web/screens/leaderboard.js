import { botBadge, heading, link, paged, playerLink, table, tableRow } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { address } from "../core/router.js";
import { session } from "../core/session.js";
import { gameIn } from "../games/index.js";
import { gameTabs } from "./game_tabs.js";

/** @import { Schemas, Score } from '../core/types.js' */

export const SCORE_COLUMNS = ["rating", "played", "won", "drawn", "lost"];

/** @param {Score} score */
export function scoreCells({ rating, provisional, played, won, drawn, lost }) {
  return [h("b", "", Math.round(rating), provisional && "?"), played, won, drawn, lost];
}

/** @param {Schemas['Leader']} row */
const draw = (row) =>
  tableRow(
    [row.rank, [playerLink(row.name, row.id), " ", botBadge(row.bot)], ...scoreCells(row)],
    row.id === session()?.id ? "me" : "",
  );

/** A lower rating above a higher one would look like a mistake, so the second part has a heading.
 * @param {Schemas['Leader'][]} leaders */
function rowsOf(leaders) {
  const rows = leaders.map(draw);
  const firstUnsure = leaders.findIndex(({ provisional }) => provisional);
  const whole = { colspan: 2 + SCORE_COLUMNS.length };
  const divider = h("tr", "divider", h("td", whole, t("leaderboard.provisional")));
  if (firstUnsure > 0) rows.splice(firstUnsure, 0, divider);
  return rows;
}

/** @param {string} argument */
export async function leaderboardScreen(argument) {
  const game = gameIn(argument);
  const rows = h("tbody");
  const { footer } = await paged("/leaderboard", { game }, (items) =>
    update(rows, rowsOf(items)),
  );
  const ranking = table(t(`game.${game}`), ["rank", "player", ...SCORE_COLUMNS], rows);
  return h(
    "div",
    "stack",
    heading(
      t("nav.leaderboard"),
      gameTabs("leaderboard", game),
      link(t("players.title"), address("players"), "button"),
    ),
    h(
      "div",
      "card stack ranked",
      rows.children.length > 0 ? ranking : h("p", "empty", t("leaderboard.none")),
      footer,
      h("small", "", t("leaderboard.help")),
    ),
  );
}
