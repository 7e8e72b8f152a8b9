import { get } from "../core/api.js";
import {
  button,
  heading,
  orEmpty,
  paged,
  section,
  table,
  tableRow,
  tags,
} from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { csvLink } from "../core/downloads.js";
import { dateOf, nameOf, t } from "../core/i18n.js";
import { requestAsPlayer } from "../core/identity.js";
import { isComputer } from "../core/matches.js";
import { tell } from "../core/messages.js";
import { redraw } from "../core/router.js";
import { session } from "../core/session.js";
import { GAMES } from "../games/index.js";
import { SCORE_COLUMNS, scoreCells } from "./leaderboard.js";
import { matchItem } from "./match_list.js";
import { ratingGraph } from "./rating_graph.js";
import { startMatch } from "./starting.js";

/** @param {string} name @param {string} game */
function challenge(name, game) {
  const against = isComputer(name) ? { computer: name.split("-")[1] } : { opponent: name };
  const label = t("player.challenge", { game: t(`game.${game}`) });
  return button(label, () => startMatch({ game, ...against }));
}

/** @param {string} id */
async function isBlocked(id) {
  /** @type {import('../core/types.js').List<{id: string}>} */
  let page = { items: [], next_cursor: null };
  do page = await get("/me/blocks", { limit: 200, cursor: page.next_cursor });
  while (page.next_cursor && !page.items.some((player) => player.id === id));
  return page.items.some((player) => player.id === id);
}

/** @param {string} name @param {boolean} blocked */
function blockButton(name, blocked) {
  const key = blocked ? "player.unblock" : "player.block";
  async function toggle() {
    await requestAsPlayer(blocked ? "DELETE" : "PUT", `/me/blocks/${encodeURIComponent(name)}`);
    tell(t(`${key}.done`, { name: nameOf(name) }));
    redraw();
  }
  return button(t(key), toggle, "quiet");
}

/** @param {string} argument */
export async function playerScreen(argument) {
  /** @type {import('../core/types.js').Player} */
  const { id, name, bot, online, created_at, scores } = await get(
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
  const graphs = await Promise.all(
    GAMES.map((game) => scores[game].played > 1 && ratingGraph(name, game)),
  );
  const block = !isMe && session() && !isComputer(name) && blockButton(name, await isBlocked(id));
  const csv = csvLink(t("csv.games"), "matches", "/export", { player: name });
  return h(
    "div",
    "stack",
    heading(
      nameOf(name),
      tags([
        online && t("player.online"),
        bot && t("player.bot"),
        t("player.since", { date: dateOf(created_at) }),
      ]),
    ),
    section(
      t("player.scores"),
      table(t("player.scores"), ["game", ...SCORE_COLUMNS], h("tbody", "", rows)),
      !isMe && h("div", "row", ...GAMES.map((game) => challenge(name, game)), block),
    ),
    graphs.some(Boolean) && h("div", "pair", graphs),
    section(t("player.history"), history, footer, h("div", "row", csv)),
  );
}
