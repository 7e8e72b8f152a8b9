// A push message reaches only a phone that is still subscribed, whose holder is let in and plays in
// that match. It tells of no offer from somebody whom they have blocked.
import { FACT } from '../model/facts.js';
import { invitedIds, otherSide, seatedIds, sideOf } from '../model/shapes.js';
import { fault } from './fault.js';

/** When the first request for that fact was sent, or 0. */
const firstAsked = (facts, fact) => facts.history(fact)[0]?.span.sent ?? 0;

/** A time at which the news had surely not happened yet. What was under way at a cut may still come. */
function isNewerThan({ facts, matches, tournaments }, id, { type, ply }) {
  const { madeAfter = 0, endsAfter = 0 } = matches.get(id) ?? {};
  const hasLostMove = facts.ever(FACT.lostAnswer(id));
  return Math.max(
    madeAfter,
    type === 'ended' ? endsAfter : 0,
    tournaments.has(id) || hasLostMove ? 0 : firstAsked(facts, FACT.move(id, ply - 1)),
    firstAsked(facts, FACT.made(id)),
  );
}

/** Why that message should not have come to this holder of the phone, or else null. */
function objection(model, holder, { endpoint, type }, match, span) {
  const { facts } = model;
  if (!holder || !facts.possible(FACT.phone(holder.token), span).includes(endpoint))
    return 'a push message reaches a phone that is not subscribed';
  const why = model.whyShutOut(holder, span);
  if (why) return `somebody who is ${why} still hears, by push`;
  if (!match) return null;

  const { player } = holder;
  // An invitation that has lapsed leaves no trace in the match.
  const mayBeInvited = type === 'invitation' || match.status === 'aborted';
  const hadSeat =
    [...seatedIds(match), ...invitedIds(match)].includes(player) ||
    facts.history(FACT.seated(match.id, player)).length;
  if (!hadSeat && !mayBeInvited) return "a push message tells of a stranger's match";
  if (type === 'turn' && match.programs) return 'a push message asks for a move in a hosted game';

  const isShutOut = (other) => facts.surely(FACT.blocks(player, other), span);
  const opponents = match.player_ids[otherSide(sideOf(match, player))];
  if (type === 'draw_offer' && opponents.every(isShutOut))
    return 'a push message brings an offer across a block';
  const creator = model.terms.get(match.id)?.creator;
  if (type === 'invitation' && isShutOut(creator))
    return 'a push message brings an offer across a block';
  return null;
}

export function* atRest({ model }, { matches }) {
  for (const message of model.pushes) {
    const id = message.url.split('/').at(-1);
    const span = { sent: isNewerThan(model, id, message), answered: message.cameAt };
    const holders = model.facts.possible(FACT.holder(message.endpoint), span);
    const objections = holders.map((one) => objection(model, one, message, matches.get(id), span));
    if (objections.every(Boolean))
      yield fault(objections.at(-1), JSON.stringify(message), id, holders.at(-1)?.player);
  }
}
