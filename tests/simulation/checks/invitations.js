// An unlisted match is found by its id alone, and a match waits for whom, and as long as, it was told to.
import { FACT } from '../model/facts.js';
import { invitedIds, seatedIds } from '../model/shapes.js';
import { compare, fault } from './fault.js';

const LEEWAY_MS = 60_000;

const isSecret = ({ listed, status }) => !listed && status === 'waiting';
const awaitsStart = (match) =>
  match.status === 'waiting' && seatedIds(match).length === 2 * match.team_size;
const hasSeat = (match, player) => [...seatedIds(match), ...invitedIds(match)].includes(player);

export function* onAnswer({ model }, { id, ok, caller: { player }, body }) {
  if (!ok) return;
  for (const match of id === 'listMatches' ? body.items : []) {
    if (isSecret(match) && !hasSeat(match, player))
      yield fault("an unlisted match is in a stranger's list", match.id, match.id, player);
  }
  if (id === 'findMatch' && !body.listed)
    yield fault('matchmaking gives away an unlisted match', body.id, body.id, player);
  if (id === 'joinMatch' && awaitsStart(body) && model.terms.get(body.id)?.creator === player)
    yield fault('a full match does not start for its creator', body.id, body.id, player);
}

export function* onInvitation(_run, { values, body: match }) {
  const waitMs = Date.parse(match.expires_at) - Date.parse(match.created_at);
  if (Math.abs(waitMs - values.body.wait_ms) > LEEWAY_MS)
    yield fault('a match does not wait as long as it was told to', `${waitMs} ms`, match.id);
}

export function* atRest({ model: { facts, terms } }, { matches, accounts }) {
  for (const match of matches.values()) {
    const { id, status, host_confirms: confirms } = match;
    if (awaitsStart(match) && !confirms) yield fault('a full match does not start', id, id);
    if (!terms.has(id)) continue;
    const { creator, ...asked } = terms.get(id);
    yield* compare('a match does not have the terms that it was given', match, asked, id);
    const hasBegun = ['active', 'finished'].includes(status);
    if (hasBegun && confirms && hasSeat(match, creator) && !facts.ever(FACT.joined(id, creator)))
      yield fault('a match starts without its creator', id, id, creator);
  }
  for (const { id: player, waiting } of accounts) {
    for (const { id } of [...matches.values()].filter((one) => isSecret(one) && hasSeat(one, player)))
      if (!waiting.some((one) => one.id === id))
        yield fault("an unlisted match is not in its own player's list", id, id, player);
  }
}
