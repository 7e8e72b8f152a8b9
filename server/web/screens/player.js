import { get } from "../core/api.js";
import { button, heading, link, paged, section, table, tableRow, tags } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { csvLink } from "../core/downloads.js";
import { rememberedCheckbox } from "../core/forms.js";
import { dateOf, nameOf, t } from "../core/i18n.js";
import { requestAsPlayer } from "../core/identity.js";
import { isComputer } from "../core/matches.js";
import { complain, tell } from "../core/messages.js";
import { playerAddress, playerIn, presentName, readPlayer } from "../core/people.js";
import { address, keepAddress, redraw } from "../core/router.js";
import { session } from "../core/session.js";
import { recall } from "../core/storage.js";
import { poll } from "../core/time.js";
import { GAMES } from "../games/index.js";
import { followButton } from "./following.js";
import { SCORE_COLUMNS, scoreCells } from "./leaderboard.js";
import { createMatchList } from "./match_list.js";
import { moderateLink } from "./moderation_links.js";
import { ratingGraph } from "./rating_graph.js";
import { reportPlayer } from "./report.js";

/** @import { Player } from '../core/types.js' */

/** No stream tells of somebody else's results, or of their correction. */
const REFRESH_MS = 10000;

/** @param {Player} player @param {string} game */
function challenge({ id, name }, game) {
  const query = new URLSearchParams({ against: "friend", opponent: name, id });
  const label = t("player.challenge", { game: t(`game.${game}`) });
  return link(label, `${address("new", game)}?${query}`, "button");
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

/** @param {Player} player @param {string} game */
async function scoreRow({ name, scores }, game) {
  /** @type {import('../core/types.js').Schemas['Rank'] | false} */
  const place =
    scores[game].played > 0 && (await get(`/players/${encodeURIComponent(name)}/rank`, { game }));
  const words = place && place.rank && t("player.rank", { rank: place.rank, count: place.out_of });
  const rank = words ? link(words, address("leaderboard", game)) : "–";
  return tableRow([t(`game.${game}`), rank, ...scoreCells(scores[game])]);
}

/** @type {import('../core/types.js').Screen} */
export async function playerScreen(argument, signal, { query }) {
  const player = await playerIn(argument, query);
  const { id, name, bot, online, created_at } = player;
  const isMe = id === session()?.id;
  const rows = h("tbody");
  const graphs = h("div", "pair");
  let graphed = "";
  const history = createMatchList({ none: "player.none", impersonal: !isMe });
  const filter = () =>
    recall("without_computer") && !isComputer(name) ? { computer: "false" } : undefined;
  const list = await paged("/matches", () => ({ player: name, ...filter() }), history.draw);
  const download = h("div", "row");
  await Promise.all([drawScores(player), drawGraphs(player)]);
  const blocked = !isMe && session() && !isComputer(name) ? await isBlocked(id) : null;
  const follow = !isMe && !blocked && !isComputer(name) && (await followButton(player));

  /** @param {Player} latest */
  async function drawScores(latest) {
    update(rows, await Promise.all(GAMES.map((game) => scoreRow(latest, game))));
  }

  /** @param {Player} latest */
  async function drawGraphs({ scores }) {
    const key = JSON.stringify(scores);
    if (key === graphed) return;
    const drawn = GAMES.map((game) => scores[game].played > 0 && ratingGraph(name, game));
    update(graphs, await Promise.all(drawn));
    graphs.hidden = !graphs.firstChild;
    graphed = key;
  }

  function drawDownload() {
    const filters = { player_id: id, ...filter() };
    download.replaceChildren(csvLink(t("csv.games"), "matches", "/export", filters));
  }

  async function refresh() {
    const latest = await readPlayer(id);
    if (signal.aborted) return;
    // The list asks by name.
    if (latest.name !== name) return redraw();
    await Promise.all([drawScores(latest), drawGraphs(latest), list.refresh()]);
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
      table(t("player.scores"), ["game", "rank", ...SCORE_COLUMNS], rows),
      !isMe &&
        h(
          "div",
          "row",
          !blocked && GAMES.map((game) => challenge(player, game)),
          follow,
          blocked && h("p", "", t("player.blocked")),
          blocked !== null && blockButton(id, blocked),
          reportPlayer(player, Boolean(blocked)),
          !isComputer(name) && moderateLink("player", id, signal),
        ),
    ),
    graphs,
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
