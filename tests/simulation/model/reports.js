// Whom a report is about. A moderator does not learn of one about themselves.
import { FACT } from './facts.js';
import { mayRun } from './organisers.js';
import { seatedIds } from './shapes.js';

/** Those whom it is surely about. `report` has the members that the API gives it. */
export function accusedIn({ matches, tournaments }, { player_id: player, match, tournament }) {
  if (tournament) return [tournaments.get(tournament)?.view.organiser_id].filter(Boolean);
  if (!match) return [player];
  const { view } = matches.get(match) ?? {};
  // The seats of one that waits may have changed hands.
  return view && view.status !== 'waiting' ? seatedIds(view) : [];
}

/** The same, with all whom it may be about. */
export function mayBeAccusedIn(model, report) {
  const { facts, matches, players } = model;
  const { view, named = [] } = matches.get(report.match) ?? {};
  const tournament = report.tournament ?? view?.tournament;
  return [...players.keys()].filter(
    (id) =>
      [report.player_id, ...named].includes(id) ||
      facts.ever(FACT.seated(report.match, id)) ||
      facts.ever(FACT.named(tournament, id)) ||
      mayRun(model, tournament, id),
  );
}

export const mayReadReport = (model, report, reader, span) =>
  reader.player === report.reporter_id ||
  (model.mayModerate(reader, span) && !accusedIn(model, report).includes(reader.player));
