// A match is annulled if a moderator asked for that, of it or of its winner's wins, and else not.
// outcomes.js and ratings.js see to it that it then counts in no score and no rating.
import { FACT } from '../model/facts.js';
import { seatedIds, sideOf } from '../model/shapes.js';
import { fault } from './fault.js';

/** The requests for a player's wins that `surely` reach this match, and those that `may`. */
function findSweeps(model, match) {
  const { facts, matches } = model;
  const { endsAfter = 0, endsBefore } = matches.get(match.id);
  const players = match.rated ? seatedIds(match) : [];
  const corrections = facts.history(FACT.corrected(match.id)).map(({ value }) => value);
  const sweeps = { surely: [], may: [] };
  for (const player of players) {
    const side = sideOf(match, player);
    for (const { value, span } of facts.history(FACT.winsAnnulled(player))) {
      const mayBeWon = [match.result.winner, ...corrections].includes(side);
      if (!mayBeWon || match.finished_at < value.since || endsAfter > span.answered) continue;
      // Only the admin annuls a moderator's match.
      const others = value.by ? players.filter((id) => id !== player) : [];
      if (others.some((id) => model.isSurelyModerator(id, span))) continue;
      sweeps.may.push(value);
      const isSure = span.outcome === 'done' && endsBefore < span.sent && !corrections.length;
      if (isSure && !others.some((id) => facts.maybe(FACT.moderator(id), span)))
        sweeps.surely.push(value);
    }
  }
  return sweeps;
}

export function* atRest({ model }, { matches }) {
  const { facts } = model;
  for (const match of matches.values()) {
    const { id, annulled, status } = match;
    const about = [id, ...seatedIds(match)];
    const sweeps = status === 'finished' ? findSweeps(model, match) : { surely: [], may: [] };
    if (!annulled && (facts.surely(FACT.annulled(id)) || sweeps.surely.length))
      yield fault('an annulment is lost', id, ...about);
    const asked = [...facts.history(FACT.annulled(id)).map(({ value }) => value), ...sweeps.may];
    if (annulled && !asked.length)
      yield fault('a match is annulled that nobody asked for', JSON.stringify(annulled), ...about);
    else if (annulled && !asked.some(({ note = null }) => note === annulled.note))
      yield fault("an annulment's note is not as it was given", `${annulled.note}`, ...about);
  }
}
