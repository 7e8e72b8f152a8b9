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
const ROWS = 12;

/** @param {import('../core/types.js').Match} match */
function liveBoard(match) {
  const sides = SIDES.map((side) => h("span", "", mark(side), match.players[side].map(nameTag)));
  return h(
    "li",
    { class: "card", "data-ply": match.ply },
    picture(match.game, match),
    h("div", "who", sides),
  );
}

/** @type {import('../core/types.js').Screen} */
export async function projectorScreen(id, signal) {
  let event = await readTournament(id);
  const name = h("bdi");
  const boards = h("ul", "boards");
  const standings = createStandings();
  const pageNumber = h("small");
  let turns = 0;

  function draw(latest = event) {
    event = latest;
    const entrants = participants(event.standings);
    const count = Math.max(1, Math.ceil(entrants.length / ROWS));
    const page = turns % count;
    const rows = entrants.slice(page * ROWS, (page + 1) * ROWS);
    update(name, event.name);
    // It is usually the organiser who shows this, and the labels are for them alone.
    standings.draw(rows, event, false);
    update(pageNumber, count > 1 && t("tournament.page", { page: page + 1, count }));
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
  return h(
    "div",
    "projector",
    h("div", "heading", title, statusLines(event.id, signal)),
    boards,
    h("div", "card", standings.element, pageNumber),
  );
}
