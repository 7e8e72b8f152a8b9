// Reading the API's matches and tournaments.

export const SIDES = ['x', 'o'];
export const otherSide = (side) => (side === 'x' ? 'o' : 'x');

function partsOf(body) {
  const parts = [].concat(body, body?.items, body?.matches, body?.tournaments).filter(Boolean);
  return parts.concat(parts.map(({ match }) => match).filter(Boolean));
}

export const findMatches = (body) =>
  partsOf(body).filter((part) => part.version && part.player_ids);
export const findTournaments = (body) => partsOf(body).filter((part) => part.max_entrants);

export const seatedIds = (match) => SIDES.flatMap((side) => match.player_ids[side]);
export const invitedIds = (match) => match.invitations.map(({ id }) => id);
export const sideOf = (match, id) => SIDES.find((side) => match.player_ids[side].includes(id));
export const gamesOf = (matches, id) => matches.filter((match) => sideOf(match, id));
export const isComputer = (name) => name.startsWith('computer-');
export const bothHaveMoved = (match) => match.ply - match.opening_plies >= 2;

/** What one of its players wrote in it, as far as this view shows that. */
export const noteIn = ({ aborted, result }) => aborted?.note ?? result?.detail ?? null;

/** Of a match or a tournament. */
export const isOver = ({ status }) => ['finished', 'aborted', 'cancelled'].includes(status);

/** Each seated player's `id`, `name` and `side`. */
export const seatsOf = (match) =>
  SIDES.flatMap((side) =>
    match.player_ids[side].map((id, place) => ({ id, name: match.players[side][place], side })),
  );

export const finalWinner = ({ result, correction }) => (correction ?? result).winner;

/** `won`, `drawn` or `lost`, for one side of a finished match. */
export function outcomeFor(match, side) {
  const winner = finalWinner(match);
  if (winner) return winner === side ? 'won' : 'lost';
  return match.result.reason === 'forfeit' && !match.correction ? 'lost' : 'drawn';
}

/** What these finished matches add up to, for a player who is in each. */
export function tallyOf(matches, id) {
  const tally = { played: matches.length, won: 0, drawn: 0, lost: 0 };
  for (const match of matches) tally[outcomeFor(match, sideOf(match, id))]++;
  return tally;
}
