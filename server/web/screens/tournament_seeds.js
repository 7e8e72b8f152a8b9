// The order of the entrants before the start. It is changed on the page, and then saved in one go.
import { get } from "../core/api.js";
import { button, nameTag } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { listOf, nameOf, t } from "../core/i18n.js";
import { tell } from "../core/messages.js";
import { bySeed, participants } from "./tournament_tables.js";

/** @import { Event } from '../core/tournaments.js' */
/** @import { Standing } from '../core/types.js' */

/** The sign on each button, and the place to which it takes an entrant.
 * @type {Record<string, {sign: string, to: (place: number) => number}>} */
const STEPS = {
  first: { sign: "⇈", to: () => 0 },
  up: { sign: "↑", to: (place) => place - 1 },
  down: { sign: "↓", to: (place) => place + 1 },
};

/** @param {Event} first @param {(body: object) => Promise<unknown>} change */
export function createSeeds(first, change) {
  let latest = first;
  /** The players' ids, while the order is not saved. @type {string[] | null} */
  let draft = null;
  const list = h("ol", "people seeds");
  const state = h("p");
  const lastStep = h("p", { class: "spoken", role: "status" });

  /** Until the start, a `seed` only tells when they joined. Those without a place come last. */
  function inOrder() {
    const places = new Map((draft ?? latest.seeds).map((key, place) => [key, place]));
    /** @param {Standing} row */
    const placeOf = (row) => places.get(draft ? row.player_id : row.name) ?? places.size;
    return bySeed(latest.standings).sort((a, b) => placeOf(a) - placeOf(b));
  }

  /** @param {Standing} row @param {string} step */
  function move({ player_id, name }, step) {
    const ids = inOrder().map((row) => row.player_id);
    const from = ids.indexOf(player_id);
    const to = STEPS[step].to(from);
    if (to === from || !ids[to]) return;
    ids.splice(to, 0, ...ids.splice(from, 1));
    draft = ids;
    draw();
    list.querySelector(":focus")?.scrollIntoView({ block: "nearest" });
    lastStep.textContent = t("seeds.moved", { name: nameOf(name), seed: to + 1 });
  }

  /** @param {Standing} row @param {number} place @param {Standing[]} rows */
  function item(row, place, rows) {
    const steps = Object.entries(STEPS).map(([step, { sign, to }]) => {
      const attributes = {
        type: "button",
        class: "button step",
        // By which the focus follows the entrant. A disabled button would lose it.
        name: `${step} ${row.player_id}`,
        "aria-disabled": String(to(place) === place || !rows[to(place)]),
        "aria-label": t(`seeds.${step}`, { name: nameOf(row.name) }),
        onclick: () => move(row, step),
      };
      return h("button", attributes, sign);
    });
    const label = row.label !== row.name && row.label;
    const who = h("span", "", nameTag(row.name), label && h("small", "", " ", h("bdi", "", label)));
    return h("li", "", h("b", "", place + 1), who, steps);
  }

  /** @param {string[]} seeds */
  async function send(seeds) {
    const sent = draft;
    await change({ seeds });
    if (draft === sent) draft = null;
    draw();
    tell(t("account.saved"));
  }

  async function save() {
    const ids = inOrder().map((row) => row.player_id);
    // Read again, since the request takes names.
    /** @type {{items: Standing[]}} */
    const { items } = await get(`/tournaments/${first.id}/standings`, { detail: false });
    const names = new Map(participants(items).map((row) => [row.player_id, row.name]));
    await send(ids.flatMap((id) => names.get(id) ?? []));
  }

  const actions = h(
    "div",
    "row",
    button(t("seeds.save"), save, "primary"),
    button(t("seeds.reset"), () => send([])),
  );
  const element = h(
    "details",
    { ontoggle: () => draw() },
    h("summary", "", t("seeds.title")),
    h("div", "stack", list, state, actions, lastStep),
  );

  function draw(event = latest) {
    latest = event;
    const rows = inOrder();
    element.hidden = event.status !== "open" || (rows.length < 2 && !event.seeds.length);
    // A thousand entrants have three thousand buttons.
    update(list, element.open && !element.hidden && rows.map(item));
    const entered = new Set(event.entrants);
    const awaited = event.seeds.filter((name) => !entered.has(name));
    update(
      state,
      t(draft ? "seeds.unsaved" : event.seeds.length ? "seeds.given" : "seeds.default"),
      awaited.length > 0 && ` ${t("seeds.awaited", { names: listOf(awaited) })}`,
    );
  }

  return { element, draw };
}
