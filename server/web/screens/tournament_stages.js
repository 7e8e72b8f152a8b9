// The fields by which a new tournament takes the best of earlier ones as its entrants.
import { get, isNotFound } from "../core/api.js";
import { paged } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { checkbox, input } from "../core/forms.js";
import { dateOf, nameOf, t } from "../core/i18n.js";
import { refreshName } from "../core/identity.js";
import { complain } from "../core/messages.js";
import { presentName } from "../core/people.js";
import { session } from "../core/session.js";
import { isOrganiser } from "../core/tournaments.js";
import { participants } from "./tournament_tables.js";

/** @import { Standing, Tournament } from '../core/types.js' */

/** @param {Tournament} tournament */
export const canLeadOn = (tournament) =>
  tournament.status === "finished" && isOrganiser(tournament);

/** A box for each of those who share the last place that goes through, if they are too many.
 * @param {Standing[]} standings @param {number} top */
function tieField(standings, top) {
  const rows = participants(standings).filter((row) => !row.withdrawn && !row.disqualified);
  const rank = rows[top]?.rank;
  if (!rank || rank !== rows[top - 1]?.rank) return null;
  const count = top - rows.findIndex((row) => row.rank === rank);
  const boxes = rows
    .filter((row) => row.rank === rank)
    .map(({ name, label, player_id }) => {
      const text = label && label !== name ? `${nameOf(name)} · ${label}` : nameOf(name);
      return checkbox(text, `tie.${player_id}`);
    });
  return h("fieldset", "field", h("legend", "", t("stage.tied", { rank, count })), boxes);
}

/** @param {Tournament} source */
function topField({ id, name, format, entrants, finished_at, max_entrants }) {
  const facts = [
    t(`format.${format}`),
    t("tournament.entrants", { count: entrants.length }),
    dateOf(finished_at ?? ""),
  ];
  const tie = h("div", { "aria-live": "polite" });
  /** @param {{target: HTMLInputElement}} event */
  async function showTie({ target }) {
    const { items } = await get(`/tournaments/${id}/standings`, { detail: false });
    update(tie, tieField(items, Number(target.value)));
  }
  const attributes = {
    ...{ name: `from.${id}`, type: "number", min: 0, max: max_entrants },
    oninput: (/** @type {{target: HTMLInputElement}} */ event) => showTie(event).catch(complain),
  };
  return h("div", "field", input(t("stage.top", { name }), attributes, facts.join(" · ")), tie);
}

/** @param {string} id @returns {Promise<Tournament[]>} */
const readIfThere = (id) =>
  get(`/tournaments/${id}`).then(
    (tournament) => [tournament],
    (error) => (isNotFound(error) ? [] : Promise.reject(error)),
  );

/**
 * A field for each finished tournament that the player runs, or null without any.
 * @param {string[]} firstIds Those to offer first, however old they are.
 */
export async function sourceFields(firstIds) {
  // The list asks by name, and the one that this device knows may be somebody else's by now.
  await refreshName();
  const organiser = session()?.name;
  if (!organiser) return null;
  const list = h("div", "stack");
  const offered = new Set();
  /** It only ever adds, which spares what has been typed. @param {Tournament[]} tournaments */
  function offer(tournaments) {
    const fresh = tournaments.filter((one) => canLeadOn(one) && !offered.has(one.id));
    for (const { id } of fresh) offered.add(id);
    list.append(...fresh.map(topField));
  }
  offer((await Promise.all(firstIds.map(readIfThere))).flat());
  const { footer } = await paged("/tournaments", { organiser, status: "finished", limit: 8 }, offer);
  if (!offered.size) return null;
  const fields = h("div", "stack", h("small", "", t("stage.help")), list, footer);
  return h("details", "", h("summary", "", t("stage.choose")), fields);
}

/** The settings that those fields give. @param {Record<string, string>} values */
export async function sourcesIn(values) {
  /** @param {string} prefix */
  const idsAfter = (prefix) =>
    Object.keys(values).flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : []));
  const from = idsAfter("from.")
    .map((tournament) => ({ tournament, top: Number(values[`from.${tournament}`]) }))
    .filter(({ top }) => top > 0);
  if (!from.length) return {};
  return { from, tie_order: await Promise.all(idsAfter("tie.").map((id) => presentName(id))) };
}
