// Nobody is invited against their setting, and nobody whom it lets in is refused for it. Whom a player
// follows is kept.
import { FACT, now, since } from '../model/facts.js';
import { mayInvite, surelyMayInvite } from '../model/invitations.js';
import { invitedIds, isOver } from '../model/shapes.js';
import { expectFact } from './acknowledged.js';
import { fault } from './fault.js';

/** The first offer of a rematch needs only that the guest takes invitations from somebody. */
function mayOfferRematch({ facts, matches }, { values, body, span }, guest) {
  const { rematch } = matches.get(values.id).view;
  const settings = facts.possible(FACT.invitationsFrom(guest), span);
  return [null, body.id].includes(rematch) && settings.some((setting) => setting !== 'nobody');
}

export function* onAnswer({ model }, exchange) {
  const { id, status, caller, about, span, body, showsThePast } = exchange;
  if (!['createMatch', 'requestRematch'].includes(id) || showsThePast) return;
  const sender = caller.player;
  for (const guest of status === 201 ? invitedIds(body) : []) {
    const isRematch = id === 'requestRematch' && mayOfferRematch(model, exchange, guest);
    if (!isRematch && !mayInvite(model, sender, guest, span))
      yield fault(`${id} invites somebody against their setting`, body.id, body.id, guest, sender);
  }
  const guests = about.filter((one) => one !== sender && model.players.has(one));
  if (
    body.rule === 'no_invitations' &&
    guests.every((one) => surelyMayInvite(model, sender, one, span))
  )
    yield fault('an invitation that is welcome is refused', id, sender, ...guests);
}

function* checkAccount(model, { id, me, follows, invitations }, players) {
  const { facts } = model;
  if (me)
    yield* expectFact(facts, 'who may invite', FACT.invitationsFrom(id), me.invitations_from, id);
  for (const other of follows ? players.keys() : []) {
    const isFollowed = follows.some((one) => one.id === other);
    yield* expectFact(facts, 'following', FACT.follows(id, other), isFollowed, id, other);
  }
  for (const view of invitations.filter((one) => one.status === 'open')) {
    if (!mayInvite(model, view.organiser_id, id) && !facts.ever(FACT.entered(view.id, id)))
      yield fault("a tournament's invitation stands against a setting", view.id, view.id, id);
  }
}

export function* atRest({ model }, { accounts, matches, players }) {
  for (const account of accounts) yield* checkAccount(model, account, players);
  for (const match of [...matches.values()].filter((one) => !isOver(one))) {
    const { creator } = model.terms.get(match.id) ?? {};
    for (const guest of creator ? invitedIds(match) : []) {
      // The end of a class ends no invitation by itself.
      const classSpan = since(model.whenMade(match.id).sent);
      if (!mayInvite(model, creator, guest, since(now()), { classSpan }))
        yield fault('an invitation stands against a setting', match.id, match.id, guest, creator);
    }
  }
}
