// Nobody gets the computer's advice in a game that counts, and a review agrees with its own proofs.
import { sideOf } from '../model/shapes.js';
import { fault } from './fault.js';

export function* onAdvice(_run, { match, player }) {
  // An entrant cannot move in a hosted game, and so cannot use advice.
  const counts = (match.rated || match.tournament) && !match.programs;
  if (match.status === 'active' && sideOf(match, player) && counts)
    yield fault('a player gets advice in their own game', `at ply ${match.ply}`, match.id, player);
}

export function* onAnswer(_run, { id, status, values, body }) {
  if (id !== 'reviewMatch' || status !== 200) return;
  for (const [place, { ply, value }] of body.items.slice(0, -1).entries()) {
    const { best_value: reply } = body.items[place + 1];
    if ([0, 1].includes(value) && reply !== 1 - value)
      yield fault(
        'a review forgets what it has proven',
        `ply ${ply} is worth ${value}, and the best reply ${reply}`,
        values.id,
      );
  }
}
