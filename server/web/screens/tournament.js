import { link, section, shareBox, tags } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { csvLink } from "../core/downloads.js";
import { duration, nameOf, t } from "../core/i18n.js";
import { firstTurnMs, myMatchChanges } from "../core/matches.js";
import { tell } from "../core/messages.js";
import { address } from "../core/router.js";
import { session } from "../core/session.js";
import { isOrganiser, keepFresh, readTournament, tournaments } from "../core/tournaments.js";
import { alertChoices } from "./alert_choices.js";
import { chartOf } from "./tournament_charts.js";
import { entrantActions, isEntered } from "./tournament_entrant.js";
import { createOrganiserPanel, isUnderWay, takesEntrants } from "./tournament_organiser.js";
import { statusLines } from "./tournament_status.js";
import { createStandings, roundBlocks } from "./tournament_tables.js";
import { factsOf } from "./tournaments.js";

/** @import { Event } from '../core/tournaments.js' */

/** @param {Event} event */
function tagsOf(event) {
  const { clock, first_move_ms, defaults, rated, organiser } = event;
  // A shorter clock cuts the default short, but not a time that the organiser gave.
  const binds = !defaults.includes("first_move_ms") || first_move_ms < firstTurnMs(clock);
  return tags([
    ...factsOf(event),
    binds && t("tournament.first_move", { time: duration(first_move_ms) }),
    event.opening_plies > 0 && t("tournament.drawn_openings", { count: event.opening_plies }),
    event.openings.length > 0 && t("tournament.chosen_openings", { count: event.openings.length }),
    rated && t("match.rated"),
    t("tournament.by", { name: nameOf(organiser) }),
  ]);
}

/** @type {import('../core/types.js').Screen} */
export async function tournamentScreen(id, signal) {
  let event = await readTournament(id);
  const path = `/tournaments/${event.id}`;
  const name = h("bdi");
  const facts = h("div");
  const actions = h("div", "row");
  const alerts = alertChoices();
  const share = shareBox();
  const table = createStandings();
  const chart = h("div");
  const chartCard = section(t("tournament.chart"), chart);
  const rounds = h("div", "stack");
  const roundsCard = section(t("tournament.rounds"), rounds);
  const organiser = createOrganiserPanel(event, () => readTournament(id));
  let wasEntered = false;

  function drawOwnPart() {
    update(actions, isUnderWay(event) && entrantActions(event));
    alerts.hidden = !isUnderWay(event) || !isEntered(event);
    organiser.element.hidden = !isOrganiser(event) || event.status === "cancelled";
  }

  /** @param {Event} latest */
  function draw(latest) {
    event = latest;
    if (wasEntered && session() && !isEntered(event)) tell(t("tournament.you_are_out"));
    wasEntered = isEntered(event);
    update(name, event.name);
    update(facts, tagsOf(event));
    table.draw(event.standings, event);
    update(chart, chartOf(event));
    chartCard.hidden = !chart.firstChild;
    update(rounds, roundBlocks(event));
    roundsCard.hidden = event.played.length === 0;
    share.hidden = !takesEntrants(event);
    organiser.draw(event);
    drawOwnPart();
  }

  tournaments.watch(event.id, draw, signal);
  myMatchChanges.listen(drawOwnPart, signal);
  keepFresh(event.id, signal);

  const filter = { tournament: event.id };
  const standings = section(
    t("match.standings"),
    table.element,
    h(
      "div",
      "row",
      csvLink(t("csv.standings"), "standings", `${path}/standings`),
      csvLink(t("csv.games"), "matches", "/export", filter),
      csvLink(t("csv.moves"), "moves", "/export", { ...filter, rows: "moves" }),
      link(t("tournament.projector"), `${address("tournament", event.id)}/screen`, "button"),
    ),
  );
  return h(
    "div",
    "stack",
    h("div", "heading", h("h1", "", name), facts),
    h("div", "card stack", statusLines(event.id, signal), actions, share, alerts),
    organiser.element,
    standings,
    chartCard,
    roundsCard,
  );
}
