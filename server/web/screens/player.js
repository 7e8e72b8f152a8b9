import { get } from "../core/api.js";
import {
  button,
  csvLink,
  heading,
  orEmpty,
  paged,
  section,
  table,
  tableRow,
  tags,
} from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { dateOf, nameOf, t } from "../core/i18n.js";
import { isComputer } from "../core/matches.js";
import { session } from "../core/session.js";
import { GAMES } from "../games/index.js";
import { SCORE_COLUMNS, scoreCells } from "./leaderboard.js";
import { matchItem } from "./match_list.js";
import { startMatch } from "./starting.js";

/** @param {string} name @param {string} game */
function challenge(name, game) {
  const against = isComputer(name) ? { computer: name.split("-")[1] } : { opponent: name };
  const label = t("player.challenge", { game: t(`game.${game}`) });
  return button(label, () => startMatch({ game, ...against }));
}

/** @param {string} argument */
export async function playerScreen(argument) {
  /** @type {import('../core/types.js').Player} */
  const { id, name, bot, created_at, scores } = await get(
    `/players/${encodeURIComponent(argument)}`,
  );
  const rows = Object.entries(scores).map(([game, score]) =>
    tableRow([t(`game.${game}`), ...scoreCells(score)]),
  );
  const history = h("ul", "entries");
  const isMe = id === session()?.id;
  const { footer } = await paged("/matches", { player: name }, (items) =>
    update(
      history,
      orEmpty(
        items.map((match) => matchItem(match, !isMe)),
        "player.none",
      ),
    ),
  );
  const csv = csvLink(t("csv.games"), "/export", { player: name });
  return h(
    "div",
    "stack",
    heading(
      nameOf(name),
      tags([bot && t("player.bot"), t("player.since", { date: dateOf(created_at) })]),
    ),
    section(
      t("player.scores"),
      table(t("player.scores"), ["game", ...SCORE_COLUMNS], h("tbody", "", rows)),
      !isMe && h("div", "row", ...GAMES.map((game) => challenge(name, game))),
    ),
    section(t("player.history"), history, footer, h("div", "row", csv)),
  );
}
