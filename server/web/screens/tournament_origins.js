// Where the entrants of a later stage came from, and who of the best did not come.
import { get, isNotFound } from "../core/api.js";
import { link, section } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { listOf, t } from "../core/i18n.js";
import { address } from "../core/router.js";
import { isOrganiser } from "../core/tournaments.js";
import { participants } from "./tournament_tables.js";

/** @import { Event } from '../core/tournaments.js' */
/** @import { Standing } from '../core/types.js' */
/** @typedef {{name: string, standings: Standing[]}} Source */

/** Only an organiser is told who is missing, so only they need its standings.
 * @param {string} id @param {Event} event @returns {Promise<Source>} */
async function readSource(id, event) {
  const path = `/tournaments/${id}`;
  const { name } = await get(path);
  const rows = isOrganiser(event) ? (await get(`${path}/standings`, { detail: false })).items : [];
  return { name, standings: participants(rows) };
}

/** @param {Event['ties'][number]} tie */
const tieText = ({ rank, entered, left_out, settled_by }) =>
  t(`stage.tie.${settled_by}`, { rank, entered: listOf(entered), left_out: listOf(left_out) });

/** @param {Event['from'][number]} origin @param {Source | undefined} source @param {Event} event */
function item({ tournament, top }, source, event) {
  const tie = event.ties.find((one) => one.tournament === tournament);
  const here = new Set(participants(event.standings).map((row) => row.player_id));
  const missing = (source?.standings ?? [])
    .slice(0, top)
    .filter((row) => !here.has(row.player_id) && row.rank !== tie?.rank)
    .map((row) => row.name);
  const name = h("bdi", "", source?.name ?? t("stage.earlier"));
  const remarks = [
    tie && tieText(tie),
    missing.length > 0 && t("stage.missing", { names: listOf(missing) }),
  ];
  return h(
    "li",
    "",
    link(name, address("tournament", tournament)),
    ` ${t("stage.best", { count: top })}`,
    remarks.map((text) => text && h("p", "", h("small", "", text))),
  );
}

export function createOrigins() {
  const list = h("ul", "stack");
  const element = section(t("stage.origins"), list);
  /** They are finished, so each is read once. @type {Map<string, Source | undefined>} */
  const sources = new Map();
  /** @type {Event} */
  let latest;

  /** @param {string} id */
  async function learnOf(id) {
    sources.set(id, undefined);
    try {
      sources.set(id, await readSource(id, latest));
      draw(latest);
    } catch (error) {
      // The next drawing asks again, unless a moderator has hidden it.
      if (!isNotFound(error)) sources.delete(id);
    }
  }

  /** @param {Event} event */
  function draw(event) {
    latest = event;
    for (const { tournament } of event.from) if (!sources.has(tournament)) void learnOf(tournament);
    element.hidden = event.from.length === 0;
    update(
      list,
      event.from.map((origin) => item(origin, sources.get(origin.tournament), event)),
    );
  }

  return { element, draw };
}
