// The games of the player's program in one tournament, the lost ones first.
import { paged } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { hasLost } from "../core/matches.js";
import { pollWhenDue } from "../core/time.js";
import { myStanding } from "../core/tournaments.js";
import { createMatchList } from "./match_list.js";

/** @import { Event } from '../core/tournaments.js' */
/** @import { Match } from '../core/types.js' */

/** Programs can finish many games a second. */
const SHORTEST_PAUSE_MS = 3000;

/** It changes when one of the player's games ends, or is corrected. @param {Event} event */
function tallyOf(event) {
  const row = myStanding(event);
  return row?.played ? [row.won, row.drawn, row.lost].join() : "";
}

/** @param {Event} first @param {AbortSignal} signal */
export function createOwnGames(first, signal) {
  let event = first;
  let drawnTally = "";
  const list = createMatchList();
  const end = h("div");
  const element = h(
    "div",
    { class: "own-games", hidden: true },
    h("h3", "", t("program.games")),
    h("div", "", list.element, end),
  );
  /** @type {Awaited<ReturnType<typeof paged>> | null} */
  let pages = null;

  /** @param {Match[]} games */
  function drawGames(games) {
    /** @param {Match} game */
    const weight = (game) => (hasLost(game) ? 1 + Number(Boolean(game.result?.cause)) : 0);
    list.draw([...games].sort((a, b) => weight(b) - weight(a)));
    element.hidden = games.length === 0;
  }

  async function read() {
    const tally = tallyOf(event);
    const query = () => ({
      tournament: event.id,
      player: myStanding(event)?.name,
      status: "finished",
    });
    if (pages) await pages.refresh();
    else update(end, (pages = await paged("/matches", query, drawGames)).footer);
    drawnTally = tally;
  }

  pollWhenDue(() => (tallyOf(event) === drawnTally ? Infinity : SHORTEST_PAUSE_MS), signal, read);
  return {
    element,
    /** @param {Event} latest */
    draw(latest) {
      event = latest;
    },
  };
}
