// Finding somebody to play.
import { botBadge, heading, link, nameTag, orEmpty, paged, section } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { input } from "../core/forms.js";
import { serverNamesLike, t } from "../core/i18n.js";
import { complain } from "../core/messages.js";
import { playerAddress } from "../core/people.js";
import { address, keepAddress } from "../core/router.js";
import { session } from "../core/session.js";
import { poll, sleep } from "../core/time.js";
import { allFollowed } from "./following.js";

/** @import { Player } from '../core/types.js' */

const REFRESH_MS = 10000;
const TYPING_MS = 200;
const LONGEST_SEARCH = 64;

/** @param {Player} player */
function playerItem({ id, name, bot, online, scores }) {
  const ratings = Object.entries(scores).map(
    ([game, { rating, provisional }]) =>
      `${t(`game.${game}`)} ${Math.round(rating)}${provisional ? "?" : ""}`,
  );
  const content = [
    h("span", "who", h("span", "", nameTag(name), botBadge(bot))),
    h("small", "", ratings.join(" · ")),
    online && h("span", "outcome urgent", t("player.online")),
  ];
  return h("li", "", link(content, playerAddress(name, id), "entry"));
}

/** @param {string} path @param {Record<string, unknown>} query @param {string} none */
async function playerList(path, query, none) {
  const list = h("ul", "entries");
  /** @param {Player[]} items */
  function draw(items) {
    const others = items.filter(({ id }) => !query.online || id !== session()?.id);
    update(list, orEmpty(others.map(playerItem), none));
  }
  const { footer, refresh } = await paged(path, query, draw);
  return { parts: [list, footer], refresh };
}

/** Those whose names begin so, and then the guests and computers who are shown so. @param {string} text */
async function searchResults(text) {
  const typed = text.trim().toLowerCase();
  if (!typed) return [];
  // The search for "gue" itself finds every `guest-`.
  const beginnings = [text, ...serverNamesLike(text).filter((name) => !name.startsWith(typed))];
  const lists = await Promise.all(
    beginnings.map((q) => playerList("/players", { q }, "players.none")),
  );
  const filled = lists.filter(({ parts: [list] }) => list.querySelector(".entry"));
  return (filled.length ? filled : [lists[0]]).flatMap(({ parts }) => parts);
}

/** The address holds the search, so that Back returns to it.
 * @param {string} sought @param {AbortSignal} signal */
async function searchBox(sought, signal) {
  const found = h("div", { "aria-live": "polite" }, await searchResults(sought));
  /** @param {HTMLInputElement} box */
  async function search(box) {
    const q = box.value;
    keepAddress(address("players") + (q && `?${new URLSearchParams({ q })}`));
    await sleep(TYPING_MS);
    if (box.value !== q || signal.aborted) return;
    const results = await searchResults(q);
    if (box.value === q) found.replaceChildren(...results);
  }
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    search(target).catch(complain);
  const field = { type: "search", maxlength: LONGEST_SEARCH, value: sought, oninput };
  return h("div", "card stack", input(t("players.search"), field), found);
}

/** @type {import('../core/types.js').Screen} */
export async function playersScreen(_, signal, { query }) {
  /** @param {boolean} bot */
  const online = (bot) => playerList("/players", { online: true, bot }, "players.nobody");
  const [search, people, bots, followed] = await Promise.all([
    searchBox((query.get("q") ?? "").slice(0, LONGEST_SEARCH), signal),
    online(false),
    online(true),
    session() && allFollowed(),
  ]);
  const blocked = session() && (await playerList("/me/blocks", {}, "players.no_blocks"));
  void poll(
    () => REFRESH_MS,
    signal,
    () => Promise.all([people.refresh(), bots.refresh(), followed?.refresh()]),
  );
  return h(
    "div",
    "stack",
    heading(t("players.title")),
    search,
    followed?.element,
    h(
      "div",
      "pair",
      section(t("players.online"), people.parts),
      section(t("players.bots"), bots.parts),
    ),
    blocked && section(t("players.blocked"), blocked.parts),
  );
}
