// Reaching a subject without a report: by a search, or from the lists of people with a standing.
import { unlessNotFound } from "../core/api.js";
import { link, nameTag, orEmpty, paged, section } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { input } from "../core/forms.js";
import { t, typedName } from "../core/i18n.js";
import { isComputer } from "../core/matches.js";
import { complain } from "../core/messages.js";
import { isAdmin, readAsModerator } from "../core/moderating.js";
import { address, keepAddress } from "../core/router.js";
import { sleep } from "../core/time.js";
import { standingOf, tournamentEntry } from "./moderation_cards.js";
import { caseAddress } from "./moderation_links.js";
import { newAccountCard } from "./moderation_site.js";

/** @import { Player, Tournament } from '../core/types.js' */
/** @import { Part } from './moderation.js' */

const TYPING_MS = 200;
const LONGEST_NAME = 64;
const COLLECTIONS = { match: "matches", tournament: "tournaments", player: "players" };

/** @param {Player} player */
function playerEntry(player) {
  const content = [
    h("span", "who", nameTag(player.name)),
    player.suspension_reason && h("small", "", h("q", "", player.suspension_reason)),
    h("span", "outcome", standingOf(player).join(" · ")),
  ];
  return h("li", "", link(content, caseAddress("player", player.id), "entry"));
}

/** @param {string} title @param {Record<string, unknown>} query @param {string} none */
async function playerList(title, query, none) {
  const list = h("ul", "entries");
  /** @param {Player[]} players */
  function draw(players) {
    const people = players.filter(({ name }) => !isComputer(name));
    update(list, orEmpty(people.map(playerEntry), none));
  }
  const { footer, refresh } = await paged("/players", query, draw, readAsModerator);
  return { element: section(title, list, footer), refresh };
}

/** The way to what a pasted link of the page is about, if it is one. @param {string} text */
async function linkedSubject(text) {
  const [path, query] = text.trim().split("?");
  const [, screen, argument] = path.match(/#\/(match|tournament|player)\/([^/]+)/) ?? [];
  if (!screen) return null;
  const kind = /** @type {keyof typeof COLLECTIONS} */ (screen);
  const read = () => readAsModerator(`/${COLLECTIONS[kind]}/${argument}`).catch(unlessNotFound);
  // The name in a player's link may be somebody else's by now.
  const id = (kind === "player" && new URLSearchParams(query).get("id")) || (await read())?.id;
  if (!id) return h("p", "card", t("error.not_found"));
  return h("p", "", link(t(`mod.open.${kind}`), caseAddress(kind, id), "button primary"));
}

/** The server does not search tournaments by name, so the latest are sifted here.
 * @param {boolean} hidden @param {() => string} sought */
async function tournamentList(hidden, sought) {
  const list = h("ul", "entries");
  /** @type {Tournament[]} */
  let latest = [];
  function draw(tournaments = latest) {
    latest = tournaments;
    const words = sought().trim().toLowerCase();
    const fitting = latest.filter(({ name }) => name.toLowerCase().includes(words));
    update(list, orEmpty(fitting.map(tournamentEntry), "mod.none"));
  }
  const { footer } = await paged("/tournaments", { hidden }, draw, readAsModerator);
  return { element: section(t(hidden ? "mod.hidden" : "mod.tournaments"), list, footer), draw };
}

/** The address holds the search, so that Back returns to it. @type {Part} */
export async function findPart(_, signal, query) {
  let sought = query.get("q") ?? "";
  const found = h("div", { class: "stack", "aria-live": "polite" });

  async function search() {
    const text = sought;
    const q = typedName(text).slice(0, LONGEST_NAME);
    const result =
      (await linkedSubject(text)) ??
      (q && (await playerList(t("mod.players"), { q }, "players.none")).element);
    if (text === sought) found.replaceChildren(...(result ? [result] : []));
  }

  /** @param {{target: HTMLInputElement}} event */
  async function oninput({ target: { value } }) {
    sought = value;
    keepAddress(`${address("moderation", "find")}?${new URLSearchParams({ q: value })}`);
    for (const { draw } of lists) draw();
    await sleep(TYPING_MS);
    if (value === sought && !signal.aborted) await search().catch(complain);
  }

  const [lists] = await Promise.all([
    Promise.all([true, false].map((hidden) => tournamentList(hidden, () => sought))),
    search(),
  ]);
  const field = { type: "search", value: sought, oninput };
  const box = h("div", "card", input(t("mod.search"), field, t("mod.search.help")));
  return { content: [box, found, ...lists.map(({ element }) => element)] };
}

/** @type {Part} */
export async function peoplePart() {
  const lists = await Promise.all(
    ["suspended", "moderator", "may_enrol"].map((standing) =>
      playerList(t(`mod.people.${standing}`), { [standing]: true }, "players.no_blocks"),
    ),
  );
  const find = link(t("mod.search.go"), address("moderation", "find"));
  const cards = lists.map(({ element }) => element);
  return {
    content: isAdmin()
      ? [h("p", "", t("admin.people"), " ", find), ...cards, newAccountCard()]
      : cards,
    refresh: () => Promise.all(lists.map(({ refresh }) => refresh())),
  };
}
