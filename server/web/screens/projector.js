// A tournament for a room to watch. Nothing on it needs a hand.
import { link, nameTag } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { SIDES } from "../core/matches.js";
import { address } from "../core/router.js";
import { every } from "../core/time.js";
import { keepFresh, readTournament, tournaments } from "../core/tournaments.js";
import { mark } from "../games/icons.js";
import { picture } from "../games/index.js";
import { statusLines } from "./tournament_status.js";
import { createStandings, participants } from "./tournament_tables.js";

const BOARDS = 6;
const PAGE_MS = 8000;
const MOST_ROWS = 12;

/** @param {import('../core/types.js').Match} match */
function liveBoard(match) {
  const sides = SIDES.map((side) => h("span", "", mark(side), match.players[side].map(nameTag)));
  return h(
    "li",
    { "data-ply": match.ply },
    h("div", "card", picture(match.game, match), h("div", "who", sides)),
  );
}

/** @type {import('../core/types.js').Screen} */
export async function projectorScreen(id, signal) {
  let event = await readTournament(id);
  const name = h("bdi");
  const boards = h("ul", "boards");
  const standings = createStandings();
  const pageNumber = h("small");
  const table = h("div", "card", standings.element, pageNumber);
  let turns = 0;

  /** @param {number} size Rows on a page. @param {number} turn */
  function drawPage(size, turn) {
    const entrants = participants(event.standings);
    const count = Math.max(1, Math.ceil(entrants.length / size));
    const page = turn % count;
    // It is usually the organiser who shows this, and the labels are for them alone.
    standings.draw(entrants.slice(page * size, (page + 1) * size), event, false);
    update(pageNumber, count > 1 && t("tournament.page", { page: page + 1, count }));
  }

  /** Measures the first page, which is a full one, so that every page has the same size. */
  function rowsThatFit() {
    let size = MOST_ROWS;
    for (; size > 1; size--) {
      drawPage(size, 0);
      if (table.scrollHeight <= table.clientHeight) break;
    }
    return size;
  }

  function draw(latest = event) {
    event = latest;
    update(name, event.name);
    drawPage(rowsThatFit(), turns);
  }

  tournaments.watch(event.id, draw, signal);
  every(PAGE_MS, signal, () => {
    turns++;
    draw();
  });
  keepFresh(event.id, signal, {
    count: BOARDS,
    draw: (games) => update(boards, games.map(liveBoard)),
  });
  const title = h("h1", "", link(name, address("tournament", event.id)));
  const heading = h("div", "heading", title, h("div", "", statusLines(event.id, signal)));
  const screen = h("div", "projector", heading, boards, table);
  // The room for the standings changes with these, and not with the rows that are drawn.
  const resizing = new ResizeObserver(() => requestAnimationFrame(() => draw()));
  for (const part of [heading, boards, screen]) resizing.observe(part);
  signal.addEventListener("abort", () => resizing.disconnect());
  return screen;
}
