// Every acknowledged act of a moderator or the admin is in the log, once, with who and why. Nothing else is.
import { FACT } from '../model/facts.js';
import { fault, without } from './fault.js';

const toldOf = (expected) => without(expected, ['isSure', 'operation']);

/** A removal erases its player's old names. */
function fits(facts, act, expected) {
  const isErased = (member) =>
    member === 'detail' && act.detail === null && facts.ever(FACT.removed(act.player_id));
  return Object.entries(toldOf(expected)).every(
    ([member, value]) => act[member] === value || isErased(member),
  );
}

const subjectsOf = (act) => [act.match, act.tournament, act.report, act.player_id, act.by_id];

export function* atRest({ model }, { acts, players }) {
  const unexplained = new Set(acts);
  // Those that say most choose first, so that a vague one cannot take the only item that fits them.
  const countTold = (act) => Object.keys(act).length;
  const inOrder = model.acts.toSorted(
    (one, other) => other.isSure - one.isSure || countTold(other) - countTold(one),
  );
  for (const expected of inOrder) {
    const found = [...unexplained].findLast((act) => fits(model.facts, act, expected));
    unexplained.delete(found);
    if (!found && expected.isSure)
      yield fault(
        `an act is not in the log, after ${expected.operation}`,
        JSON.stringify(toldOf(expected)),
        ...subjectsOf(expected),
      );
  }
  for (const act of unexplained)
    yield fault(
      `the log has an act that nobody did: ${act.action}`,
      JSON.stringify(act),
      ...subjectsOf(act),
    );
  for (const act of acts) {
    const isFormer = (member) =>
      act[`${member}_id`] &&
      (players.get(act[`${member}_id`])?.name ??
        act[member].match(/^(deleted|computer)-.*/)?.[0]) !== act[member];
    if (['by', 'player'].some(isFormer))
      yield fault('the log shows a former name', JSON.stringify(act), ...subjectsOf(act));
  }
}
