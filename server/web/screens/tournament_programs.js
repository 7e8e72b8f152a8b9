// The cards that a hosted tournament adds to its screen, each made once the player has a use for it.
import { h } from "../core/dom.js";
import { isOrganiser, myStanding } from "../core/tournaments.js";
import { createEntrantCard } from "./program_entrant.js";
import { watchHosts } from "./program_hosts.js";
import { createOverview } from "./program_overview.js";

/** @import { Event } from '../core/tournaments.js' */

/**
 * A place for a card. A card that goes stops asking, and one that comes back begins afresh.
 * @template {{element: HTMLElement, draw: (event: Event) => void}} Card
 * @param {(event: Event, signal: AbortSignal) => Card} create
 * @param {AbortSignal} signal
 */
function createPlace(create, signal) {
  let life = new AbortController();
  let drawnFor = "";
  signal.addEventListener("abort", () => life.abort());
  const place = {
    element: h("div", { hidden: true }),
    /** @type {Card | null} */
    card: null,
    /** @param {Event} event @param {string} key What the card is made for, or empty for no card. */
    draw(event, key) {
      if (key !== drawnFor && !signal.aborted) {
        life.abort();
        life = new AbortController();
        drawnFor = key;
        place.card = key ? create(event, life.signal) : null;
        place.element.replaceChildren(place.card?.element ?? "");
        place.element.hidden = !key;
      }
      place.card?.draw(event);
    },
  };
  return place;
}

/** @param {string} id @param {AbortSignal} signal */
export function createProgramCards(id, signal) {
  const hosts = watchHosts(id, signal);
  const own = createPlace((event, life) => createEntrantCard(event, hosts, life), signal);
  const overview = createPlace((event, life) => createOverview(event, hosts, life), signal);
  return {
    hosts,
    own: own.element,
    overview: overview.element,
    warnings: async () => (await overview.card?.warnings()) ?? [],
    /** @param {Event} event */
    draw(event) {
      const row = myStanding(event);
      // The game decides which protocols the forms offer, and can change until the start.
      own.draw(event, event.hosted && row?.rank ? `${event.game} ${row.player_id}` : "");
      overview.draw(event, event.hosted && isOrganiser(event) ? event.game : "");
    },
  };
}
