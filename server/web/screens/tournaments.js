import { get } from "../core/api.js";
import { heading, link, orEmpty, paged, section } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { clockName, t } from "../core/i18n.js";
import { refreshName } from "../core/identity.js";
import { address } from "../core/router.js";
import { session } from "../core/session.js";
import { poll } from "../core/time.js";
import { variantTags } from "../games/options.js";
import { progressOf } from "./tournament_status.js";

/** @import { Tournament } from '../core/types.js' */

const REFRESH_MS = 5000;
const OWN_FINISHED = 5;

/** @param {Tournament} tournament */
export const factsOf = ({ game, options, format, clock, hosted, entrants, hidden }) => [
  ...(hidden ? [t("tournament.hidden")] : []),
  t(`game.${game}`),
  ...variantTags(game, options),
  t(`format.${format}`),
  ...(hosted ? [t("tournament.hosted")] : []),
  clockName(clock),
  t("tournament.entrants", { count: entrants.length }),
];

/** @param {Tournament} tournament */
function draw(tournament) {
  const content = [
    h("bdi", "who", tournament.name),
    h("small", "", factsOf(tournament).join(" · ")),
    h("span", tournament.status === "open" ? "outcome urgent" : "outcome", progressOf(tournament)),
  ];
  return h("li", "", link(content, address("tournament", tournament.id), "entry"));
}

/** Those under way, then the latest that the player finished or ran. @returns {Promise<Tournament[]>} */
async function readOwn() {
  // The list asks by name, and the one that this device knows may be somebody else's by now.
  await refreshName();
  const player = session()?.name;
  if (!player) return [];
  /** @type {Tournament[]} */
  const current = (await get("/me/sync")).tournaments;
  /** @param {string} role @returns {Promise<Tournament[]>} */
  const finishedAs = async (role) =>
    (await get("/tournaments", { [role]: player, status: "finished", limit: OWN_FINISHED })).items;
  const inBothRoles = (await Promise.all(["player", "organiser"].map(finishedAs))).flat();
  const finished = [...new Map(inBothRoles.map((one) => [one.id, one])).values()].sort(
    (a, b) => Date.parse(b.created_at) - Date.parse(a.created_at),
  );
  /** One may have finished between the two requests. @param {Tournament} tournament */
  const goesOn = ({ id }) => !finished.some((other) => other.id === id);
  return [...current.filter(goesOn), ...finished];
}

/** @type {import('../core/types.js').Screen} */
export async function tournamentsScreen(_, signal) {
  const list = h("ul", "entries");
  const { footer, refresh } = await paged("/tournaments", {}, (items) =>
    update(list, orEmpty(items.map(draw), "tournament.none")),
  );
  const own = h("ul", "entries");
  const ownCard = section(t("tournament.mine"), own);
  async function refreshOwn() {
    const items = await readOwn();
    update(own, items.map(draw));
    ownCard.hidden = !items.length;
  }
  await refreshOwn();
  void poll(
    () => REFRESH_MS,
    signal,
    () => Promise.all([refresh(), refreshOwn()]),
  );
  const organise = link(t("tournament.new"), address("new-tournament"), "button primary");
  return h(
    "div",
    "stack",
    heading(t("nav.tournaments"), organise),
    ownCard,
    h("div", "card", list, footer),
  );
}
