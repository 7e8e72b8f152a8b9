// Reaching a subject without a report: by a search, or from the lists of people with a standing.
import { isNotFound } from "../core/api.js";
import { link, nameTag, orEmpty, paged, section } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { input } from "../core/forms.js";
import { t, typedName } from "../core/i18n.js";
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
  const draw = (players) => update(list, orEmpty(players.map(playerEntry), none));
  const { footer, refresh } = await paged("/players", query, draw, readAsModerator);
  return { element: section(title, list, footer), refresh };
}

/** What a pasted link of the page leads to, if it is one. @param {string} text */
async function linkedSubject(text) {
  const [, kind, id, query] = text.match(/#\/(match|tournament|player)\/([^/?\s]+)\S*?(\?\S*)?$/) ?? [];
  if (!kind) return null;
  const paths = { match: "matches", tournament: "tournaments", player: "players" };
  const subject = /** @type {keyof typeof paths} */ (kind);
  const found =
    (subject === "player" && new URLSearchParams(query).get("id")) ||
    (await readAsModerator(`/${paths[subject]}/${id}`).then(
      (answer) => answer.id,
      (error) => (isNotFound(error) ? null : Promise.reject(error)),
    ));
  if (!found) return h("p", "card", t("error.not_found"));
  return h("p", "", link(t(`mod.open.${kind}`), caseAddress(subject, found), "button primary"));
}

/** The address holds the search, so that Back returns to it. @type {Part} */
export async function findPart(_, signal, query) {
  let sought = query.get("q") ?? "";
  const found = h("div", { class: "stack", "aria-live": "polite" });
  const list = h("ul", "entries");
  /** @type {Tournament[]} */
  let tournaments = [];

  /** The server does not search tournaments, so the latest are sifted here. */
  function drawTournaments() {
    const words = sought.trim().toLowerCase();
    const fitting = tournaments.filter(({ name }) => name.toLowerCase().includes(words));
    update(list, orEmpty(fitting.slice(0, words ? undefined : 10).map(tournamentEntry), "mod.none"));
  }

  async function search() {
    const text = sought;
    const q = typedName(text).slice(0, LONGEST_NAME);
    const result =
      (await linkedSubject(text.trim())) ??
      (q && (await playerList(t("mod.players"), { q }, "players.none")).element);
    if (text === sought) found.replaceChildren(result);
  }

  /** @param {{target: HTMLInputElement}} event */
  async function oninput({ target: { value } }) {
    sought = value;
    keepAddress(`${address("moderation", "find")}?${new URLSearchParams({ q: value })}`);
    drawTournaments();
    await sleep(TYPING_MS);
    if (value === sought && !signal.aborted) await search().catch(complain);
  }

  /** @param {Tournament[]} latest */
  function receive(latest) {
    tournaments = latest;
    drawTournaments();
  }

  const [{ footer }] = await Promise.all([
    paged("/tournaments", { limit: 50 }, receive, readAsModerator),
    search(),
  ]);
  const box = input(t("mod.search"), { type: "search", value: sought, oninput }, t("mod.search.help"));
  return { content: [h("div", "card", box), found, section(t("mod.tournaments"), list, footer)] };
}

/** @type {Part} */
export async function peoplePart() {
  const lists = await Promise.all(
    ["suspended", "moderator", "may_enrol"].map((standing) =>
      playerList(t(`mod.people.${standing}`), { [standing]: true }, "players.no_blocks"),
    ),
  );
  const how = h("p", "", t("admin.people"), " ", link(t("mod.search.go"), address("moderation", "find")));
  return {
    content: [isAdmin() && how, ...lists.map(({ element }) => element), isAdmin() && newAccountCard()],
    refresh: () => Promise.all(lists.map(({ refresh }) => refresh())),
  };
}
