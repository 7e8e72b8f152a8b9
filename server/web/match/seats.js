// The two sides: who they are, their scores and their clocks.
import { playerLink } from "../core/controls.js";
import { h, spoken, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { SIDES } from "../core/matches.js";
import { mark } from "../games/icons.js";

/** @import { Match, Side } from '../core/types.js' */

const LOW_MS = 10000;

/** @param {number} ms */
function clockFace(ms) {
  if (ms < LOW_MS) return (Math.max(0, ms) / 1000).toFixed(1);
  const seconds = Math.floor(ms / 1000);
  const pad = (/** @type {number} */ value) => String(Math.floor(value) % 60).padStart(2, "0");
  if (seconds < 3600) return `${Math.floor(seconds / 60)}:${pad(seconds)}`;
  return `${Math.floor(seconds / 3600)}:${pad(seconds / 60)}:${pad(seconds)}`;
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

/** @param {AbortSignal} signal */
export function createSeats(signal) {
  const seats = SIDES.map(createSeat);
  /** @type {Match | null} */
  let match = null;
  // Counted from the answer's arrival, since this device's date may be wrong.
  let receivedAt = 0;

  function tick() {
    for (const { side, clock } of seats) {
      clock.hidden = !match?.clock;
      if (!match?.clock) continue;
      const running = match.turn === side;
      const left = match.clock[`${side}_ms`] - (running ? performance.now() - receivedAt : 0);
      update(clock, clockFace(left));
      clock.classList.toggle("low", running && left < LOW_MS);
    }
  }

  const timer = setInterval(tick, 100);
  signal.addEventListener("abort", () => clearInterval(timer));

  return {
    element: h("div", "seats", ...seats.map((seat) => seat.element)),

    /** @param {Match} next */
    receive(next) {
      match = next;
      receivedAt = performance.now();
      for (const { side, element, names } of seats) {
        const links = next.players[side].map(playerLink);
        const you = next.you === side && h("small", "", t("match.you"));
        update(names, links.length ? links : h("em", "", t("match.open_seat")), you);
        element.classList.toggle("to-move", next.turn === side);
      }
      tick();
    },

    /** @param {(side: Side) => HTMLElement} draw */
    showScores(draw) {
      for (const { side, score } of seats) update(score, draw(side));
    },
  };
}
