// Who may invite a player, by their `invitations_from`. For a tournament, the sender is its creator.
import { FACT } from './facts.js';
import { creatorOf, mayRun } from './organisers.js';

/** The organiser whose roster made the account, if any did. */
export const teacherOf = (model, player) => creatorOf(model, model.players.get(player)?.madeIn);

/** Whether the sender may be on a roster with the pupil, or organise an event that has one with them. */
const mayBeInClass = (model, pupil, sender, span) =>
  teacherOf(model, pupil) === sender ||
  [...model.tournaments.keys()].some(
    (id) =>
      model.facts.maybe(FACT.label(id, pupil), span) &&
      (model.facts.maybe(FACT.label(id, sender), span) || mayRun(model, id, sender, span)),
  );

/** Whether they may have been welcome at some moment of the span. A class may count for longer. */
export function mayInvite(model, sender, guest, span, { classSpan = span } = {}) {
  const allows = {
    anybody: () => true,
    followed: () => model.facts.maybe(FACT.follows(guest, sender), span),
    class: () => mayBeInClass(model, guest, sender, classSpan),
    nobody: () => false,
  };
  const settings = model.facts.possible(FACT.invitationsFrom(guest), span);
  return sender === guest || settings.some((setting = 'anybody') => allows[setting]());
}

/** Whether they were welcome throughout the span. */
export function surelyMayInvite(model, sender, guest, span) {
  const { facts, players } = model;
  const { madeIn } = players.get(guest) ?? {};
  const isListed = (player) => facts.surely(FACT.label(madeIn, player), span);
  const allows = {
    anybody: () => true,
    followed: () => facts.surely(FACT.follows(guest, sender), span),
    class: () => teacherOf(model, guest) === sender || (isListed(guest) && isListed(sender)),
    nobody: () => false,
  };
  const settings = facts.possible(FACT.invitationsFrom(guest), span);
  return sender === guest || settings.every((setting = 'anybody') => allows[setting]());
}
