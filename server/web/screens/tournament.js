import { button, link, section, shareBox, tags } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { duration, listOf, t } from "../core/i18n.js";
import { firstTurnMs, myMatchChanges } from "../core/matches.js";
import { tell } from "../core/messages.js";
import { address, redraw } from "../core/router.js";
import { session, sessionChanges } from "../core/session.js";
import { every } from "../core/time.js";
import {
  isEntered,
  isOrganiser,
  isUnderWay,
  keepFresh,
  readEarlierRounds,
  readTournament,
  tournaments,
} from "../core/tournaments.js";
import { alertChoices } from "./alert_choices.js";
import { moderateLink } from "./moderation_links.js";
import { reportTournament } from "./report.js";
import { createByes } from "./tournament_byes.js";
import { chartOf } from "./tournament_charts.js";
import { downloadsOf } from "./tournament_downloads.js";
import { entrantActions } from "./tournament_entrant.js";
import { createOrganiserPanel } from "./tournament_organiser.js";
import { createOrigins } from "./tournament_origins.js";
import { createProgramCards } from "./tournament_programs.js";
import { isClosing, statusLines, takesEntrants } from "./tournament_status.js";
import { createStandings, roundBlocks } from "./tournament_tables.js";
import { factsOf } from "./tournaments.js";

/** @import { Event } from '../core/tournaments.js' */

/** @param {Event} event */
function tagsOf(event) {
  const { clock, first_move_ms, defaults, rated, organiser, organisers } = event;
  // A shorter clock cuts the default short, but not a time that the organiser gave.
  const binds = !defaults.includes("first_move_ms") || first_move_ms < firstTurnMs(clock);
  return tags([
    ...factsOf(event),
    binds && t("tournament.first_move", { time: duration(first_move_ms) }),
    event.opening_plies > 0 && t("tournament.drawn_openings", { count: event.opening_plies }),
    event.openings.length > 0 && t("tournament.chosen_openings", { count: event.openings.length }),
    event.games_at_once > 0 && t("tournament.at_once", { count: event.games_at_once }),
    rated && t("match.rated"),
    t("tournament.by", { name: listOf([organiser, ...organisers]) }),
  ]);
}

/** @type {import('../core/types.js').Screen} */
export async function tournamentScreen(id, signal) {
  let event = await readTournament(id);
  const name = h("bdi");
  const facts = h("div");
  const hiddenNote = h("p", "card warning", t("tournament.hidden.help"));
  const actions = h("div", "row");
  const alerts = alertChoices();
  const share = shareBox();
  const table = createStandings();
  const chart = h("div");
  const chartCard = section(t("tournament.chart"), chart);
  const rounds = h("div", "stack");
  const earlier = h(
    "div",
    "row",
    button(t("tournament.earlier"), () => readEarlierRounds(event.id)),
    h("small", "", t("tournament.only_latest")),
  );
  const roundsCard = section(t("tournament.rounds"), rounds, earlier);
  const byes = createByes(event.id);
  const origins = createOrigins();
  const programs = createProgramCards(event.id, signal);
  const desk = h("div", { hidden: true });
  /** @type {ReturnType<typeof createOrganiserPanel> | null} */
  let panel = null;
  let wasEntered = false;
  let wasClosing = false;

  function drawOwnPart() {
    update(actions, isUnderWay(event) && entrantActions(event));
    alerts.hidden = !isUnderWay(event) || !isEntered(event) || event.hosted;
  }

  function drawRounds() {
    update(rounds, roundBlocks(event, event.hosted && programs.hosts.latest?.present === false));
  }

  function drawOrganiserPart() {
    if (isOrganiser(event)) {
      panel ??= createOrganiserPanel(event, () => readTournament(id), programs.warnings);
      if (desk.hidden) update(desk, panel.element);
      desk.hidden = false;
      panel.draw(event);
    } else if (panel && !signal.aborted) {
      // Drawing afresh leaves nothing of theirs: no label, no slip and no open question.
      if (session()) tell(t("organisers.you_are_out"));
      redraw();
    }
  }

  /** @param {Event} latest */
  function draw(latest) {
    event = latest;
    if (wasEntered && session() && !isEntered(event)) tell(t("tournament.you_are_out"));
    wasEntered = isEntered(event);
    wasClosing = isClosing(event);
    update(name, event.name);
    update(facts, tagsOf(event));
    hiddenNote.hidden = !event.hidden;
    table.draw(event.standings, event, isOrganiser(event));
    update(chart, chartOf(event));
    chartCard.hidden = !chart.firstChild;
    drawRounds();
    roundsCard.hidden = event.played.length === 0;
    earlier.hidden = !event.hasEarlierRounds;
    share.hidden = !takesEntrants(event) || event.hidden;
    byes.draw(event);
    origins.draw(event);
    programs.draw(event);
    drawOwnPart();
    drawOrganiserPart();
  }

  tournaments.watch(event.id, draw, signal);
  myMatchChanges.listen(drawOwnPart, signal);
  sessionChanges.listen(drawOrganiserPart, signal);
  programs.hosts.changes.listen(drawRounds, signal);
  keepFresh(event.id, signal);
  // The news of a ladder's end may come just before this device's clock gets there.
  every(1000, signal, () => isClosing(event) !== wasClosing && draw(event));

  const elsewhere = h(
    "div",
    "row",
    link(t("tournament.projector"), `${address("tournament", event.id)}/screen`, "button"),
    link(t("copy.title"), `${address("new-tournament")}?copy=${event.id}`, "button"),
  );
  const standings = section(t("match.standings"), table.element, downloadsOf(event.id), elsewhere);
  return h(
    "div",
    "stack",
    h("div", "heading", h("h1", "", name), facts),
    hiddenNote,
    h("div", "card stack", statusLines(event.id, signal), actions, share, alerts),
    programs.own,
    desk,
    programs.overview,
    standings,
    origins.element,
    byes.element,
    chartCard,
    roundsCard,
    h("div", "row reporting", reportTournament(event), moderateLink("tournament", event.id, signal)),
  );
}
