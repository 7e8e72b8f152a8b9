// The half-point byes of a Swiss in its rounds to come. An entrant asks for their own, an organiser
// grants anybody's, and everybody sees them.
import { button, nameTag, section } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { form } from "../core/forms.js";
import { nameOf, t } from "../core/i18n.js";
import { post } from "../core/identity.js";
import { tell } from "../core/messages.js";
import { presentName } from "../core/people.js";
import { session } from "../core/session.js";
import {
  formatOf,
  isEntered,
  isOrganiser,
  isUnderWay,
  readTournament,
} from "../core/tournaments.js";
import { entrantMenu, roundMenu } from "./tournament_menus.js";

/** @import { Event } from '../core/tournaments.js' */

/** Those that are not paired yet, but for the last. @param {Event} event */
function openRounds(event) {
  const { format, round, rounds } = event;
  const count = isUnderWay(event) && formatOf(format).takesByes ? (rounds ?? 0) - 1 - round : 0;
  return Array.from({ length: Math.max(count, 0) }, (_, index) => round + 1 + index);
}

/** @param {string} id The tournament's. */
export function createByes(id) {
  /** @param {number} round @param {string | undefined} playerId @param {boolean} cancel */
  async function send(round, playerId, cancel) {
    const player = playerId && playerId !== session()?.id ? await presentName(playerId) : undefined;
    await post(`/tournaments/${id}/bye`, { round, player, cancel });
    await readTournament(id);
    tell(t(cancel ? "bye.taken_back" : "bye.noted", { round }));
  }

  /** @param {Event['byes'][number]} bye @param {Event} event */
  function item({ round, player, player_id }, event) {
    const undo = button(t("bye.take_back"), () => send(round, player_id, true));
    undo.ariaLabel = t("bye.take_back.whose", { name: nameOf(player), round });
    undo.dataset.player = player_id;
    const who = h("span", "", nameTag(player), " · ", t("tournament.round", { round }));
    return h("li", "", who, (player_id === session()?.id || isOrganiser(event)) && undo);
  }

  /** @param {Record<string, string>} values */
  const submit = ({ round, player }) => send(Number(round), player, false);
  const ownRound = roundMenu(t("bye.own_round"));
  const asking = form(t("bye.ask"), submit, ownRound.element);
  const entrant = entrantMenu(t("bye.who"));
  const theirRound = roundMenu(t("bye.their_round"));
  const granting = form(t("bye.grant"), submit, entrant.element, theirRound.element);
  const help = h("small");
  const forms = h(
    "details",
    "",
    h("summary", "", t("bye.arrange")),
    h("div", "stack", help, h("div", "pair", asking, granting)),
  );
  const list = h("ul", "people");
  const element = section(t("bye.title"), list, forms);

  return {
    element,
    /** @param {Event} event */
    draw(event) {
      const rounds = openRounds(event);
      const coming = event.byes.filter(({ round }) => rounds.includes(round));
      const own = coming.filter(({ player_id }) => player_id === session()?.id);
      const free = rounds.filter((round) => !own.some((bye) => bye.round === round));
      const staying = event.standings.filter((row) => isOrganiser(event) && !row.withdrawn);
      asking.hidden = !ownRound.offer(free) || !isEntered(event);
      granting.hidden = !theirRound.offer(rounds) || !entrant.offer(staying);
      forms.hidden = asking.hidden && granting.hidden;
      element.hidden = forms.hidden && !coming.length;
      const points = event.games_per_pairing / 2;
      update(help, t("bye.help", { points, most: event.max_own_byes }));
      update(
        list,
        coming.map((bye) => item(bye, event)),
      );
    },
  };
}
