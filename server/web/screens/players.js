// Finding somebody to play.
import { botBadge, heading, link, nameTag, orEmpty, paged, section } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { input } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { complain } from "../core/messages.js";
import { playerAddress } from "../core/people.js";
import { session } from "../core/session.js";
import { poll, sleep } from "../core/time.js";

/** @import { Player } from '../core/types.js' */

const REFRESH_MS = 10000;
const TYPING_MS = 200;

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

function searchBox() {
  const found = h("div", { "aria-live": "polite" });
  /** @param {HTMLInputElement} box */
  async function search(box) {
    const q = box.value;
    await sleep(TYPING_MS);
    const list =
      box.value === q && q.trim() ? await playerList("/players", { q }, "players.none") : null;
    if (box.value === q) found.replaceChildren(...(list?.parts ?? []));
  }
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    search(target).catch(complain);
  return h(
    "div",
    "card stack",
    input(t("players.search"), { type: "search", maxlength: 64, oninput }),
    found,
  );
}

/** @type {import('../core/types.js').Screen} */
export async function playersScreen(_, signal) {
  const [people, bots] = await Promise.all(
    [false, true].map((bot) => playerList("/players", { online: true, bot }, "players.nobody")),
  );
  const blocked = session() && (await playerList("/me/blocks", {}, "players.no_blocks"));
  void poll(
    () => REFRESH_MS,
    signal,
    () => Promise.all([people.refresh(), bots.refresh()]),
  );
  return h(
    "div",
    "stack",
    heading(t("players.title")),
    searchBox(),
    h(
      "div",
      "pair",
      section(t("players.online"), people.parts),
      section(t("players.bots"), bots.parts),
    ),
    blocked && section(t("players.blocked"), blocked.parts),
  );
}
