// Whose rosters know a pupil. A pupil is a player with the number of their true `person`, and the
// tournament that they were `madeIn`.
//
// A request to a tournament draws on the rosters of its creator and of the caller, and on those of
// the events that either helps to run and has reason to trust. Anybody can be named as a co-organiser
// unasked, so being named gives nothing away, and takes nothing in.
import { FACT } from './facts.js';
import { creatorOf, mayRun, surelyRuns } from './organisers.js';

/** The accounts of one true person, oldest first. */
export const pupilsFor = ({ players }, person) =>
  [...players.values()].filter((player) => player.person === person);

const teachersOf = (model, id, actor) => [creatorOf(model, id), actor].filter(Boolean);

/** The tournaments whose rosters a request may draw on. The admin, who is no `actor`, adds none. */
export function mayDrawOn(model, id, actor, span) {
  const { facts, tournaments } = model;
  const teachers = teachersOf(model, id, actor);
  const mayTrust = (other) =>
    teachers.some((teacher) => facts.ever(FACT.sentList(other, teacher))) ||
    facts.ever(FACT.mayEnrol(creatorOf(model, other))) ||
    mayRun(model, id, creatorOf(model, other), span);
  return [...tournaments.keys()].filter(
    (other) => teachers.some((teacher) => mayRun(model, other, teacher, span)) && mayTrust(other),
  );
}

/** Those that the two have created. */
export const ownEvents = (model, id, actor) =>
  [...model.tournaments.keys()].filter((other) =>
    teachersOf(model, id, actor).includes(creatorOf(model, other)),
  );

/** Those that it must draw on. */
export function mustDrawOn(model, id, actor, span) {
  const { facts, tournaments } = model;
  const isTrusted = (other, teacher) =>
    surelyRuns(model, other, teacher, span) &&
    [FACT.sentList(other, teacher), FACT.mayEnrol(creatorOf(model, other))].some((fact) =>
      facts.surely(fact, span),
    );
  const shared = [...tournaments.keys()].filter((other) =>
    teachersOf(model, id, actor).some((teacher) => isTrusted(other, teacher)),
  );
  return [...ownEvents(model, id, actor), ...shared];
}

const mayBeHeldIn = ({ facts }, ids, pupil, span) =>
  ids.some(
    (id) => facts.ever(FACT.held(id, pupil.id)) && facts.maybe(FACT.label(id, pupil.id), span),
  );

/** Whether the teacher may help to run an event of the owner's, or has had a list from them. */
const mayBeColleagues = (model, teacher, owner, span) =>
  [...model.tournaments.keys()].some((id) =>
    creatorOf(model, id) === owner
      ? mayRun(model, id, teacher, span)
      : creatorOf(model, id) === teacher && model.facts.ever(FACT.sentList(id, owner)),
  );

/** Whether they may enter the pupil unasked, and give them a slip. */
export function mayHold(model, id, actor, pupil, span) {
  const teachers = teachersOf(model, id, actor);
  const owner = creatorOf(model, pupil.madeIn);
  return (
    teachers.includes(owner) ||
    (mayBeHeldIn(model, mayDrawOn(model, id, actor, span), pupil, span) &&
      teachers.some((teacher) => mayBeColleagues(model, teacher, owner, span)))
  );
}

/** Every label under which one of these tournaments may have one of these accounts. */
export const labelsIn = ({ facts }, ids, pupils, span) =>
  ids
    .flatMap((id) => pupils.flatMap((pupil) => facts.possible(FACT.label(id, pupil.id), span)))
    .filter(Boolean);

/** The accounts that are surely on the roster of one of these tournaments. */
export const surelyListed = ({ facts }, ids, pupils, span) =>
  pupils.filter((pupil) => ids.some((id) => facts.surely(FACT.label(id, pupil.id), span)));

/** What a request may claim that enters a pupil, whose entry may come along from those rosters. */
export const copiesOf = (model, id, sources, pupil) =>
  [...new Set(labelsIn(model, sources, [pupil]))].flatMap((label) => [
    [FACT.label(id, pupil.id), label],
    [FACT.knows(id, pupil.person), true],
    [FACT.held(id, pupil.id), mayBeHeldIn(model, sources, pupil)],
  ]);

/** The same words, whatever their order, their case and the way in which accents are written. */
export function isSameLabel(one, other) {
  const wordsOf = (label) => label.normalize().toLowerCase().split(/[ ,]+/).sort().join();
  return Boolean(one && other) && wordsOf(one) === wordsOf(other);
}

/** As a spreadsheet may have saved it again. */
export const isSameId = (one, other) => one?.replace(/^'?0*/, '') === other?.replace(/^'?0*/, '');

/** Whether a row of an answer is that person of a list, by all that the row says of them. */
export const isEntryOf = ({ label, external_id: id }, person) =>
  id && person.id ? isSameId(id, person.id) : isSameLabel(label, person.label);

/** A roster goes with the last of its organisers. Gives what the removal of these players may claim. */
export function rostersLostWith(model, leavers) {
  const { facts, players, tournaments } = model;
  const isLeft = (id) => (player) =>
    !leavers.includes(player) &&
    !facts.maybe(FACT.removed(player)) &&
    surelyRuns(model, id, player);
  const everybody = [...players.keys()];
  return [...tournaments.keys()]
    .filter((id) => !everybody.some(isLeft(id)))
    .flatMap((id) => everybody.map((pupil) => FACT.label(id, pupil)))
    .filter((fact) => facts.maybe(fact))
    .map((fact) => [fact, false]);
}
