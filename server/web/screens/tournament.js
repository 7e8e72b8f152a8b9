import { csvLink, section, shareBox, table, tags } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { duration, listOf, nameOf, t } from "../core/i18n.js";
import { matches } from "../core/matches.js";
import { tell } from "../core/messages.js";
import { session, sessionChanges } from "../core/session.js";
import { clockFace, every, msUntil, poll } from "../core/time.js";
import { readTournament, tournaments } from "../core/tournaments.js";
import { alertChoices } from "./alert_choices.js";
import { entrantActions, isEntered } from "./tournament_entrant.js";
import { createOrganiserPanel, takesEntrants } from "./tournament_organiser.js";
import { roundBlocks, standingColumns, standingRow } from "./tournament_tables.js";
import { factsOf, progressOf } from "./tournaments.js";

/** @import { Event } from '../core/tournaments.js' */

/** A large field has larger tables, and more people reading them. @param {Event} event */
const refreshMs = ({ entrants }) => 2000 + 20 * entrants.length;

/** @param {Event} event */
const isUnderWay = ({ status }) => status === "open" || status === "running";

/** @param {Event} event */
function tagsOf(event) {
  const { clock, first_move_ms, rated, organiser } = event;
  const binds = first_move_ms < (clock.per_move_ms ?? clock.initial_ms ?? 0);
  return tags([
    ...factsOf(event),
    binds && t("tournament.first_move", { time: duration(first_move_ms) }),
    rated && t("match.rated"),
    t("tournament.by", { name: nameOf(organiser) }),
  ]);
}

/** @param {Event} event */
function winnersOf({ status, standings }) {
  const names = standings.filter((row) => row.rank === 1).map((row) => row.name);
  return status === "finished" && t("tournament.winner", { names: listOf(names) });
}

/** @type {import('../core/types.js').Screen} */
export async function tournamentScreen(id, signal) {
  let event = await readTournament(id);
  const path = `/tournaments/${event.id}`;
  const name = h("bdi");
  const facts = h("div");
  const status = h("p", { class: "status", role: "status" });
  const pause = h("p", { role: "timer" });
  const actions = h("div", "row");
  const alerts = alertChoices();
  const share = shareBox();
  const rows = h("tbody");
  const rounds = h("div", "stack");
  const roundsCard = section(t("tournament.rounds"), rounds);
  const organiser = createOrganiserPanel(event, () => readTournament(id));
  let wasEntered = false;

  function drawOwnPart() {
    update(actions, isUnderWay(event) && entrantActions(event));
    alerts.hidden = !isUnderWay(event) || !isEntered(event);
    organiser.element.hidden = event.organiser !== session()?.name || !isUnderWay(event);
  }

  function drawPause() {
    const next = event.next_round_at;
    pause.hidden = !next;
    if (next) update(pause, t("tournament.pause", { time: clockFace(msUntil(next) + 999) }));
  }

  /** @param {Event} latest */
  function draw(latest) {
    event = latest;
    if (wasEntered && session() && !isEntered(event)) tell(t("tournament.you_are_out"));
    wasEntered = isEntered(event);
    update(name, event.name);
    update(facts, tagsOf(event));
    update(status, h("strong", "", progressOf(event)), " ", winnersOf(event));
    update(
      rows,
      event.standings.map((row) => standingRow(row, event.format)),
    );
    update(rounds, roundBlocks(event));
    roundsCard.hidden = event.played.length === 0;
    share.hidden = !takesEntrants(event);
    organiser.draw(event);
    drawPause();
    drawOwnPart();
  }

  tournaments.watch(event.id, draw, signal);
  matches.changes.listen(drawOwnPart, signal);
  sessionChanges.listen(drawOwnPart, signal);
  every(250, signal, drawPause);
  void poll(
    () => refreshMs(event),
    signal,
    async () => isUnderWay(event) && readTournament(id),
  );
  const standings = section(
    t("match.standings"),
    table(t("match.standings"), standingColumns(event.format), rows),
    h(
      "div",
      "row",
      csvLink(t("csv.standings"), `${path}/standings`),
      csvLink(t("csv.games"), "/export", { tournament: event.id }),
    ),
  );
  standings.classList.add("ranked");
  return h(
    "div",
    "stack",
    h("div", "heading", h("h1", "", name), facts),
    h("div", "card stack", status, pause, actions, share, alerts),
    organiser.element,
    standings,
    roundsCard,
  );
}
