import { get } from "../core/api.js";
import { button, heading, paged, section, table, tableRow, tags } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { csvLink } from "../core/downloads.js";
import { rememberedCheckbox } from "../core/forms.js";
import { dateOf, nameOf, t } from "../core/i18n.js";
import { requestAsPlayer } from "../core/identity.js";
import { isComputer } from "../core/matches.js";
import { complain, tell } from "../core/messages.js";
import { playerAddress, playerIn, presentName, readPlayer } from "../core/people.js";
import { keepAddress, redraw } from "../core/router.js";
import { session } from "../core/session.js";
import { recall } from "../core/storage.js";
import { poll } from "../core/time.js";
import { GAMES } from "../games/index.js";
import { SCORE_COLUMNS, scoreCells } from "./leaderboard.js";
import { createMatchList } from "./match_list.js";
import { ratingGraph } from "./rating_graph.js";
import { startMatch } from "./starting.js";

/** @import { Player } from '../core/types.js' */

/** No stream tells of somebody else's results, or of their correction. */
const REFRESH_MS = 10000;

/** @param {string} id @param {string} game */
function challenge(id, game) {
  async function start() {
    const name = await presentName(id);
    const against = isComputer(name) ? { computer: name.split("-")[1] } : { opponent: name };
    await startMatch({ game, ...against });
  }
  return button(t("player.challenge", { game: t(`game.${game}`) }), start);
}

/** @param {string} id */
async function isBlocked(id) {
  /** @type {import('../core/types.js').List<{id: string}>} */
  let page = { items: [], next_cursor: null };
  do page = await get("/me/blocks", { limit: 200, cursor: page.next_cursor });
  while (page.next_cursor && !page.items.some((player) => player.id === id));
  return page.items.some((player) => player.id === id);
}

/** @param {string} id @param {boolean} blocked */
function blockButton(id, blocked) {
  const key = blocked ? "player.unblock" : "player.block";
  async function toggle() {
    const name = await presentName(id);
    await requestAsPlayer(blocked ? "DELETE" : "PUT", `/me/blocks/${encodeURIComponent(name)}`);
    tell(t(`${key}.done`, { name: nameOf(name) }));
    redraw();
  }
  return button(t(key), toggle, "quiet");
}

/** @param {Player} player */
const scoreRows = ({ scores }) =>
  Object.entries(scores).map(([game, score]) =>
    tableRow([t(`game.${game}`), ...scoreCells(score)]),
  );

/** @type {import('../core/types.js').Screen} */
export async function playerScreen(argument, signal, { query }) {
  const player = await playerIn(argument, query);
  const { id, name, bot, online, created_at, scores } = player;
  const isMe = id === session()?.id;
  const rows = h("tbody", "", scoreRows(player));
  const history = createMatchList({ none: "player.none", impersonal: !isMe });
  const filter = () =>
    recall("without_computer") && !isComputer(name) ? { computer: "false" } : undefined;
  const list = await paged("/matches", () => ({ player: name, ...filter() }), history.draw);
  const download = h("div", "row");
  const graphs = await Promise.all(
    GAMES.map((game) => scores[game].played > 1 && ratingGraph(name, game)),
  );
  const blocked = !isMe && session() && !isComputer(name) ? await isBlocked(id) : null;

  function drawDownload() {
    const filters = { player_id: id, ...filter() };
    download.replaceChildren(csvLink(t("csv.games"), "matches", "/export", filters));
  }

  async function refresh() {
    const latest = await readPlayer(id);
    if (signal.aborted) return;
    // The list asks by name.
    if (latest.name !== name) return redraw();
    update(rows, scoreRows(latest));
    await list.refresh();
  }

  function changeFilter() {
    drawDownload();
    refresh().catch(complain);
  }

  signal.throwIfAborted();
  keepAddress(playerAddress(name, id));
  drawDownload();
  void poll(() => REFRESH_MS, signal, refresh);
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
      table(t("player.scores"), ["game", ...SCORE_COLUMNS], rows),
      !isMe &&
        h(
          "div",
          "row",
          !blocked && GAMES.map((game) => challenge(id, game)),
          blocked && h("p", "", t("player.blocked")),
          blocked !== null && blockButton(id, blocked),
        ),
    ),
    graphs.some(Boolean) && h("div", "pair", graphs),
    section(
      t("player.history"),
      !isComputer(name) &&
        rememberedCheckbox(t("player.without_computer"), "without_computer", changeFilter),
      history.element,
      list.footer,
      download,
    ),
  );
}
