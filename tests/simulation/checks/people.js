// A list is read as its people and nobody else. One true person has one account within an organiser's
// rosters, and no account ever stands for two.
import { FACT } from '../model/facts.js';
import { areApart, creatorOf, mayRun, surelyRuns } from '../model/organisers.js';
import {
  isEntryOf,
  isSameId,
  isSameLabel,
  labelsIn,
  mayDrawOn,
  mayHold,
  mustDrawOn,
  pupilsFor,
  surelyListed,
} from '../model/rosters.js';
import { fault } from './fault.js';

const accountsIn = (items) => items.map(({ player_id: id }) => id);

function* checkRows(kind, items, { people }, id) {
  const isRight = (item, place) =>
    item.row === people[place].row &&
    isEntryOf(item, people[place]) &&
    !item.external_id <= !people[place].id;
  if (items.length !== people.length || !items.every(isRight)) {
    const read = items.map(({ row, label, external_id }) => [row, label, external_id]);
    const sent = people.map(({ row, label, id }) => [row, label, id]);
    yield fault(kind, `${read.join('; ')}, not ${sent.join('; ')}`, id);
  }
}

/** What the rosters that a request draws on say of one person of its list. */
function lookUp(model, { caller, values: { id }, span }, person) {
  const accounts = pupilsFor(model, person.idOf ?? person.number);
  const present = accounts.filter((one) => !model.facts.ever(FACT.removed(one.id)));
  const open = mayDrawOn(model, id, caller.player, span);
  const here = surelyListed(model, [id], present);
  return {
    here,
    // A `player_id`, or an entry by name, can bring a second account onto one roster.
    isListedTwice: open.some(
      (other) => accounts.filter((one) => labelsIn(model, [other], [one]).length).length > 1,
    ),
    isKnown: surelyListed(model, mustDrawOn(model, id, caller.player, span), present).length > 0,
    labels: labelsIn(model, open, accounts),
  };
}

function* checkChangedPeople(model, exchange) {
  const { ok, body, values, list } = exchange;
  const asksNothing = values.relabel || values.new_accounts;
  const found = list.people
    .filter(({ id }) => id && !asksNothing)
    .map((person) => {
      const { isKnown, labels } = lookUp(model, exchange, person);
      const same = labels.filter((label) => isSameLabel(label, person.label));
      // Beside a `player_id`, a label that is nobody's is a correction.
      const isCorrection = person.account && !person.idOf;
      return {
        surely: isKnown && !same.length && !isCorrection,
        maybe: same.length < labels.length,
      };
    });
  if (ok && !values.from && found.some(({ surely }) => surely))
    yield fault(
      "an id is taken with somebody else's label",
      list.people.map(({ label, id }) => `${label}: ${id}`).join(),
      values.id,
    );
  const isExpected =
    (body.rule === 'changed_person' && found.some(({ maybe }) => maybe)) ||
    (body.rule === 'namesakes' &&
      list.people.some((one) => lookUp(model, exchange, one).isListedTwice));
  if (body.code === 'invalid_field' && !isExpected && !values.from)
    yield fault('a good list is refused', `${body.rule}: ${body.detail}`, values.id);
}

function* checkRecognised(model, exchange, person, pupil, item) {
  const { caller, values, span } = exchange;
  const { id } = values;
  const about = [id, pupil.id];
  const detail = `${person.label} is ${item.status} as ${item.player}`;
  const { here, labels } = lookUp(model, exchange, person);
  const isNamed = person.account?.id === pupil.id;
  const mayBeKnown =
    labelsIn(model, mayDrawOn(model, id, caller.player, span), [pupil]).length > 0 ||
    (isNamed && mayHold(model, id, caller.player, pupil, span));
  // An entry without an id, in this event, might be a namesake of the one elsewhere who has the id.
  const mayBeNamesake = item.recognised_by === 'id' && person.mayLackId;
  if (pupil.person !== person.number)
    yield fault('an account stands for two people', detail, ...about);
  else if (values.new_accounts) yield fault('`new_accounts` recognises somebody', detail, ...about);
  else if (
    !mayBeKnown &&
    caller.player &&
    caller.player !== pupil.id &&
    (item.known || item.status === 'entered')
  )
    yield fault("somebody is recognised from another organiser's roster", detail, ...about);
  else if (here.length && !values.from && !mayBeNamesake && !labelsIn(model, [id], [pupil]).length)
    yield fault('one person gets a second account', `${detail}, beside ${labels}`, ...about);
  if (item.status === 'entered' && areApart(model.facts, pupil.id, creatorOf(model, id), span))
    yield fault('somebody is entered across a block', detail, ...about);
}

export function* onRoster({ model }, exchange) {
  const { ok, status, body, values, list, caller, span } = exchange;
  const { id, from } = values;
  if (!status) return;
  yield* checkChangedPeople(model, exchange);
  if (!ok) return;
  if (
    from &&
    caller.player &&
    ![caller.player, creatorOf(model, id)].some((one) => mayRun(model, from, one, span))
  )
    yield fault("another organiser's roster is taken", from, id, from, caller.player);
  yield* checkRows('a list is misread', body.items, list, id);
  const accounts = accountsIn(body.items).filter(Boolean);
  if (new Set(accounts).size < accounts.length)
    yield fault('an account stands for two people', 'of one list', id, ...accounts);
  for (const item of body.items) {
    const person = list.people.find(({ row }) => row === item.row);
    if (!person || person.idOf) continue;
    const pupil = model.players.get(item.player_id);
    if (pupil) yield* checkRecognised(model, exchange, person, pupil, item);
    else if (!values.new_accounts && lookUp(model, exchange, person).isKnown) {
      const former = pupilsFor(model, person.number).map((one) => one.id);
      yield fault(
        'one person gets a second account',
        `${person.label} is ${item.status}`,
        id,
        ...former,
      );
    }
  }
}

export function* onPreview(_run, { ok, body, list }) {
  const people = body?.table?.rows.filter(({ use }) => use === 'person');
  if (ok) yield* checkRows('a preview misreads a list', body.problem ? [] : people, list);
}

function* checkRoster(model, { id, standings, extras: { roster, absent } }) {
  const { facts, players, schools } = model;
  const people = schools.flatMap((school) => school.people);
  for (const player of new Set([...players.keys(), ...accountsIn(roster)])) {
    const entry = roster.find(({ player_id }) => player_id === player);
    const labels = facts.possible(FACT.label(id, player));
    const person = people.find(({ number }) => number === players.get(player)?.person);
    const isRight = entry
      ? labels.some((label) => isSameLabel(label, entry.label)) &&
        (!entry.external_id || isSameId(entry.external_id, person.id))
      : !labels.every(Boolean);
    if (!isRight)
      yield fault(
        'a roster is not as acknowledged',
        `${JSON.stringify(entry)}, not ${labels}`,
        id,
        player,
      );
    const rows = [...standings, ...absent].filter(({ player_id }) => player_id === player);
    const [{ label, external_id: externalId } = {}] = rows;
    const agrees = entry
      ? rows.length === 1 && label === entry.label && externalId === entry.external_id
      : !label && !externalId && !accountsIn(absent).includes(player);
    if (!agrees)
      yield fault(
        "the organisers' standings and the roster disagree",
        JSON.stringify({ entry, rows }),
        id,
        player,
      );
  }
}

export function* atRest({ model }, { tournaments, accounts }) {
  for (const tournament of tournaments.values()) {
    const { id, extras } = tournament;
    yield* checkRoster(model, tournament);
    for (const { id: player, rosters } of accounts) {
      const listed = rosters.find((one) => one.tournament === id);
      const isRight = listed
        ? mayRun(model, id, player) && listed.people === extras.roster.length
        : !(surelyRuns(model, id, player) && extras.roster.length);
      if (!isRight)
        yield fault(
          "an organiser's list of rosters is wrong",
          JSON.stringify(listed ?? 'not listed'),
          id,
          player,
        );
    }
  }
}
