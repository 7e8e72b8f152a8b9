// Whoever is suspended, removed or signed out can do nothing but leave, hears nothing more and has
// nothing on offer. Everybody else is let in.
import { operations } from '../../web/support/schemas.js';
import { FACT, since } from '../model/facts.js';
import { findMatches, findTournaments, invitedIds, seatedIds, seatsOf } from '../model/shapes.js';
import { fault } from './fault.js';

const LEFT_TO_THE_SUSPENDED = ['deleteToken', 'exportMe', 'deleteMe'];

function* checkToken({ model }, { caller, id, ok, span, status, body }) {
  const { facts } = model;
  const why = model.whyShutOut(caller, span);
  const isLeftToSuspended = LEFT_TO_THE_SUSPENDED.includes(id);
  if (body?.code === 'suspended' && isLeftToSuspended)
    yield fault('somebody who is suspended cannot leave', id, caller.player);
  if (ok && why && !(why === 'suspended' && isLeftToSuspended))
    yield fault(`somebody who is ${why} is served`, `${id} gives ${status}`, caller.player);
  const mayHaveEnded =
    facts.maybe(FACT.ended(caller.token), span) || facts.maybe(FACT.removed(caller.player), span);
  if (status === 401 && !mayHaveEnded)
    yield fault('a token is lost', `${id}: ${body.detail}`, caller.player);
  if (body?.code === 'suspended' && !facts.maybe(FACT.suspended(caller.player), span))
    yield fault('somebody is suspended for no reason', `${id}: ${body.detail}`, caller.player);
}

function* checkSignIn({ model }, { values, about: [player], ok, span, status }) {
  const passwords = model.facts.possible(FACT.password(player), span);
  const isRight = (password) => password === values.body.password;
  if (ok && !passwords.some(isRight))
    yield fault('a wrong password signs in', values.body.password, player);
  const isThere = model.facts
    .possible(FACT.name(player), span)
    .every((name) => name === values.body.name);
  if (
    status === 401 &&
    passwords.every(isRight) &&
    isThere &&
    !model.facts.ever(FACT.removed(player))
  )
    yield fault('a password is lost', values.body.password, player);
}

export function* onAnswer(run, exchange) {
  const { caller, id, ok, values, body, status } = exchange;
  const { plan } = run;
  if (status === 500) yield fault(`${id} gives 500`, body.detail, caller.player, values.id);
  if (caller.player) yield* checkToken(run, exchange);
  if (id === 'createToken' && values.body.password) yield* checkSignIn(run, exchange);
  if (
    ok &&
    plan.membersOnly &&
    !caller.token &&
    !['createToken', 'getSite'].includes(id) &&
    operations.get(id).path.startsWith('/v1')
  )
    yield fault('a site for members serves a stranger', id);
}

/** What was under way at the moment of the cut may still come. So only what is surely newer counts. */
export function* onNews({ model }, { listener, by, webhook, after, body }) {
  const shown = [
    ...findMatches(body).map((match) => [match, model.matchIsNewerThan(match)]),
    ...findTournaments(body).map((tournament) => [
      tournament,
      model.tournamentIsNewerThan(tournament),
    ]),
  ];
  for (const [{ id, version, name }, newerThan] of shown) {
    const span = since(Math.max(after, newerThan));
    const why = listener.player && model.whyShutOut(listener, span);
    const detail = `${listener.name} hears of ${id}, as ${version ?? name}`;
    if (why)
      yield fault(`somebody who is ${why} still hears, by ${by}`, detail, listener.player, id);
    if (webhook && model.facts.surely(FACT.deleted(webhook.key), span))
      yield fault('a deleted webhook still hears', detail, listener.player, webhook.id);
  }
}

function* checkOffers(model, match) {
  for (const { id, side } of seatsOf(match)) {
    const why = model.whyGone(id);
    if (why && match.status === 'waiting')
      yield fault(`somebody who is ${why} has a match on offer`, `${match.id} waits`, match.id, id);
    if (why && match.status === 'active' && match.team_size === 1 && match.draw_offer === side)
      yield fault(`somebody who is ${why} has a draw on offer`, match.id, match.id, id);
    if (why === 'removed' && match.status === 'active')
      yield fault(
        'somebody who is removed is still playing',
        `${match.id} is active`,
        match.id,
        id,
      );
  }
  for (const id of match.status === 'waiting' ? invitedIds(match) : []) {
    const why = model.whyGone(id);
    if (why && why !== 'signed out')
      yield fault(`somebody who is ${why} is still invited`, match.id, match.id, id);
  }
}

/**
 * A round robin or a knockout must pair everybody, and any pairing goes on to its next game. But
 * then that game is unrated.
 */
function* checkPairing(model, match, { format, roundList = [] } = {}) {
  const { facts } = model;
  const made = model.whenMade(match.id);
  const pairings = roundList.flatMap((round) => round.pairings);
  const isLadders =
    format === 'ladder' && pairings.some(({ matches: [first] }) => first === match.id);
  for (const id of seatedIds(match)) {
    if (facts.surely(FACT.suspended(id), made) && (isLadders || match.rated))
      yield fault(
        'a tournament pairs somebody who is suspended',
        `in ${match.id}`,
        match.tournament,
        id,
      );
  }
}

export function* atRest({ model }, { matches, tournaments, leaderboards, streams }) {
  for (const match of matches.values()) {
    yield* checkOffers(model, match);
    if (match.tournament) yield* checkPairing(model, match, tournaments.get(match.tournament));
  }
  for (const { id, name } of Object.values(leaderboards).flat()) {
    const why = model.whyGone(id);
    if (why && why !== 'signed out')
      yield fault(`somebody who is ${why} is on the leaderboard`, name, id);
  }
  for (const { caller, id } of streams) {
    const why = model.whyShutOut(caller);
    if (why) yield fault(`somebody who is ${why} keeps ${id} open`, caller.name, caller.player);
  }
}
