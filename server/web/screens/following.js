// Those whom the player follows: who of them is online, the whole list, and the button on a profile.
import { get } from "../core/api.js";
import { botBadge, button, link, orEmpty, paged, playerLink, section } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { nameOf, t } from "../core/i18n.js";
import { requestAsPlayer } from "../core/identity.js";
import { tell } from "../core/messages.js";
import { presentName } from "../core/people.js";
import { address } from "../core/router.js";
import { isSuspended, session } from "../core/session.js";
import { pollWhenDue } from "../core/time.js";
import { GAMES } from "../games/index.js";
import { invite } from "./starting.js";

/** @import { Child } from '../core/dom.js' */
/** @import { Player } from '../core/types.js' */

const PATH = "/me/follows";
/** The server counts somebody as online for as long after they have gone. */
const REFRESH_MS = 10000;
/** A whole class would push the games out of sight. */
const ONLINE_AT_FIRST = 5;

/** @param {string} id @param {boolean} follows */
async function setFollowing(id, follows) {
  const name = await presentName(id);
  await requestAsPlayer(follows ? "PUT" : "DELETE", `${PATH}/${encodeURIComponent(name)}`);
  tell(t(follows ? "follow.start.done" : "follow.stop.done", { name: nameOf(name) }));
}

/** @param {Player} player @param {Child} controls */
const row = ({ id, name, bot }, controls) =>
  h(
    "li",
    "row followed",
    h("span", "who", h("span", "", playerLink(name, id), botBadge(bot))),
    h("div", { class: "row", role: "group", "aria-label": nameOf(name) }, controls),
  );

/** @param {string} id @param {string} game */
function challengeButton(id, game) {
  const name = t(`game.${game}`);
  const element = button(name, async () => invite({ game, opponent: await presentName(id) }));
  element.setAttribute("aria-label", t("player.challenge", { game: name }));
  return element;
}

/** @param {Player} player */
const challenges = ({ id }) => GAMES.map((game) => challengeButton(id, game));

/** For the home page, which does not wait for it. Whoever follows nobody sees nothing, and their
 * page asks only once. @param {AbortSignal} signal */
export function onlineFollowed(signal) {
  const list = h("ul", "entries");
  const element = section(t("follow.online"), list);
  element.hidden = true;
  /** @type {(() => Promise<unknown>) | null} */
  let refresh = null;
  let followsNobody = false;

  /** @param {Player[]} players */
  function draw(players) {
    const rows = players.map((player) => row(player, challenges(player)));
    update(list, orEmpty(rows, "follow.online.none"));
  }

  async function begin() {
    followsNobody = !(await get(PATH, { limit: 1 })).items.length;
    if (followsNobody) return;
    const online = await paged(PATH, { online: true, limit: ONLINE_AT_FIRST }, draw);
    element.append(online.footer, h("p", "", link(t("follow.see_all"), address("players"))));
    element.hidden = false;
    refresh = online.refresh;
  }

  const pauseMs = () => (followsNobody || !session() || isSuspended() ? Infinity : REFRESH_MS);
  pollWhenDue(pauseMs, signal, () => (refresh ?? begin)());
  return element;
}

export async function allFollowed() {
  const list = h("ul", "entries");
  /** @param {Player} player */
  const controls = ({ id, online }) => [
    online && h("span", "outcome urgent", t("player.online")),
    button(t("follow.stop"), () => setFollowing(id, false).then(() => refresh()), "quiet"),
  ];
  /** @param {Player[]} players */
  function draw(players) {
    const rows = players.map((player) => row(player, controls(player)));
    update(list, orEmpty(rows, "follow.none"));
  }
  const { footer, refresh } = await paged(PATH, {}, draw);
  return { element: section(t("follow.all"), list, footer), refresh };
}

/** It changes in place, so that it keeps the focus. @param {Player} player */
export async function followButton({ id, name }) {
  let follows = Boolean(session() && (await get(PATH, { player: name })).items.length);
  const label = () => t(follows ? "follow.stop" : "follow.start");
  const element = button(label(), async () => {
    await setFollowing(id, !follows);
    follows = !follows;
    element.textContent = label();
  });
  return element;
}
