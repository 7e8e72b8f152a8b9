// The two sides: who they are, their scores and their clocks.
import { botBadge, nameTag, playerLink } from "../core/controls.js";
import { h, spoken, update } from "../core/dom.js";
import { signed, t } from "../core/i18n.js";
import {
  awaitsFirstMove,
  firstTurnMs,
  isComputer,
  isHosted,
  leftMs,
  seatedIds,
  SIDES,
} from "../core/matches.js";
import { isBot, learnOfBots } from "../core/people.js";
import { session } from "../core/session.js";
import { clockFace, every } from "../core/time.js";
import { formatOf } from "../core/tournaments.js";
import { mark } from "../games/icons.js";

/** @import { Match, Side, Tournament } from '../core/types.js' */

const LOW_MS = 10000;

/** The seats that anybody may take. The computer fills a side alone. @param {Match} match @param {Side} side */
export function openSeats({ players, invitations, team_size, status }, side) {
  if (status !== "waiting" || players[side].some(isComputer)) return 0;
  return team_size - players[side].length - invitations.filter((one) => one.side === side).length;
}

/** @param {Match} match @param {Side} side */
function peopleOf(match, side) {
  const you = (/** @type {string} */ id) => id === session()?.id && h("small", "", t("match.you"));
  const change =
    match.rating_change &&
    !match.annulled &&
    h("small", "change", spoken(t("column.rating")), ` ${signed(match.rating_change[side])}`);
  const seated = match.player_ids[side].map((id, seat) => {
    const name = playerLink(match.players[side][seat], id);
    return h("span", "", name, " ", botBadge(isBot(id)), " ", you(id), change);
  });
  const invited = match.invitations
    .filter((one) => one.side === side)
    .map(({ id, name }) => h("em", "", nameTag(name), ` ${t("match.invited")} `, you(id)));
  const count = openSeats(match, side);
  return [...seated, ...invited, count > 0 && h("em", "", t("match.open_seats", { count }))];
}

/** @param {Side} side */
function createSeat(side) {
  const names = h("div", "names");
  const score = h("div", "tally");
  const clock = h("div", { class: "clock", role: "timer" });
  const badge = h("div", "side", mark(side), spoken(side.toUpperCase()));
  const element = h("div", `seat seat-${side}`, badge, names, score, clock);
  return { side, element, names, score, clock };
}

/** @param {Tournament | null} tournament @param {AbortSignal} signal */
export function createSeats(tournament, signal) {
  const firstMoveMs = tournament?.first_move_ms ?? Infinity;
  const forfeits = formatOf(tournament?.format ?? "").forfeitsAbsentees;
  const threat = forfeits ? "match.first_move" : "match.first_move_or_off";
  const seats = SIDES.map(createSeat);
  const warning = h("p", { class: "first-move", role: "timer" });
  /** @type {Match | null} */
  let match = null;

  /** What the side's first move leaves unused of a clock that is longer.
   * @param {Match} match @param {Side} side */
  function beyondFirstMove(match, side) {
    if (!match.clock || match.status !== "active" || !awaitsFirstMove(match, side)) return 0;
    return Math.max(0, firstTurnMs(match.clock) - firstMoveMs);
  }

  function tick() {
    for (const { side, clock } of seats) {
      clock.hidden = !match?.clock;
      if (!match?.clock) continue;
      const left = leftMs(match, side) - beyondFirstMove(match, side);
      // A program may have less than a second for all its moves, and nobody can hurry it.
      const digits = isHosted(match) ? 2 : 1;
      update(clock, left < LOW_MS ? (Math.max(0, left) / 1000).toFixed(digits) : clockFace(left));
      clock.classList.toggle("low", match.turn === side && left < LOW_MS && !isHosted(match));
      if (match.you === side) update(warning, t(threat, { time: clockFace(left) }));
    }
    warning.hidden =
      !match?.tournament ||
      isHosted(match) ||
      !match.turn ||
      !match.you ||
      !awaitsFirstMove(match, match.you);
  }

  function drawNames() {
    for (const { side, names } of seats) update(names, match && peopleOf(match, side));
  }

  every(100, signal, tick);

  return {
    element: h("div", "seats", ...seats.map((seat) => seat.element)),
    warning,

    /** @param {Match} next */
    receive(next) {
      match = next;
      for (const { side, element } of seats)
        element.classList.toggle("to-move", next.turn === side);
      drawNames();
      void learnOfBots(seatedIds(next), drawNames);
      tick();
    },

    /** @param {(side: Side) => HTMLElement} draw */
    showScores(draw) {
      for (const { side, score } of seats) update(score, draw(side));
    },
  };
}
