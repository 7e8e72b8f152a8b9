// Who runs a tournament: its creator, and those whom the creator has named. A block between the two
// takes a co-organiser's powers away for as long as it stands.
import { FACT } from './facts.js';

const blocksBetween = (one, other) => [FACT.blocks(one, other), FACT.blocks(other, one)];

export const areApart = (facts, one, other, span) =>
  blocksBetween(one, other).some((fact) => facts.surely(fact, span));

export const mayBeApart = (facts, one, other, span) =>
  blocksBetween(one, other).some((fact) => facts.maybe(fact, span));

export const creatorOf = ({ tournaments }, id) => tournaments.get(id)?.view.organiser_id;

/** Whether the player may have run it at some moment of the span, `except` for one request. */
export function mayRun(model, id, player, span, options) {
  const { facts, tournaments } = model;
  const { organiser, view } = tournaments.get(id) ?? {};
  if (!view) return false;
  if (view.organiser_id === player) return true;
  // If the answer to its creation was lost, we know only what it shows.
  if (!organiser) return view.organiser_ids.includes(player);
  return (
    facts.maybe(FACT.named(id, player), span, options) && !areApart(facts, player, organiser, span)
  );
}

/** Whether the player ran it throughout the span. */
export function surelyRuns(model, id, player, span) {
  const { facts } = model;
  const creator = creatorOf(model, id);
  if (creator === player) return true;
  return facts.surely(FACT.named(id, player), span) && !mayBeApart(facts, player, creator, span);
}

/** The players who may run it now. */
export const organisersOf = (model, id) =>
  [...model.players.values()].filter((player) => mayRun(model, id, player.id));

/**
 * Whether somebody has run it from its creation on, and was never removed, suspended or signed out.
 * Then nothing can have been done to it for want of an organiser.
 */
export function wasNeverAbandoned(model, id) {
  const { facts, players } = model;
  const { organiser: creator, firstNamed = [] } = model.tournaments.get(id);
  const hasStayed = (player) =>
    facts.history(FACT.named(id, player)).every(({ value }) => value) &&
    ![
      FACT.removed(player),
      FACT.suspended(player),
      ...blocksBetween(player, creator),
      ...players.get(player).tokens.map(({ text }) => FACT.ended(text)),
    ].some((fact) => facts.ever(fact));
  return [creator, ...firstNamed].some(hasStayed);
}
