// Teachers send the lists of their schools (schools.js), in files of many kinds (class_files.js).
import { ADMIN } from '../client.js';
import { FACT } from '../model/facts.js';
import { creatorOf, mayRun } from '../model/organisers.js';
import {
  isEntryOf,
  labelsIn,
  mayDrawOn,
  mayHold,
  ownEvents,
  pupilsFor,
  surelyListed,
} from '../model/rosters.js';
import { writeList } from './class_files.js';
import { admitLatePupil, changeSomeName, foundSchool } from './schools.js';
import { handOut } from './slips.js';
import { takesEntrants } from './tournaments.js';

const MOST_SCHOOLS = 4;
const MOST_IN_A_CLASS = 5;
/** With more, the pupils would crowd out everybody else. */
const MOST_PUPILS = 16;

const isCrowded = ({ players, model }) =>
  players.filter((one) => one.kind === 'pupil' && model.isAble(one)).length >= MOST_PUPILS;

const accountsOf = ({ model }, people) => people.flatMap(({ number }) => pupilsFor(model, number));

export const hasRoster = ({ model, players }, id) => labelsIn(model, [id], players).length > 0;

/** Mostly the teacher's own. Otherwise it is a stranger who has come by the list. */
export function chooseSchool(scene, id) {
  const { random, model } = scene;
  const own = model.schools.filter(({ teacher }) => mayRun(model, id, teacher));
  if (own.length && random.chance(0.85)) return random.pick(own);
  if (model.schools.length < MOST_SCHOOLS) return foundSchool(scene, creatorOf(model, id));
  return random.pick(isCrowded(scene) ? own : model.schools);
}

/** An event that takes a list, and a school whose pupils no other action of this step touches. */
function prepare(scene) {
  scene.reserveRosters();
  const isTeachers = ({ organiser_id: creator }) => scene.facts.ever(FACT.mayEnrol(creator));
  const isAnybodys = !scene.plan.membersOnly && scene.random.chance(0.3);
  const { id } = scene.knownTournament(
    (view) => takesEntrants(view) && (isAnybodys || isTeachers(view)),
  );
  const school = chooseSchool(scene, id);
  for (const pupil of accountsOf(scene, school.people)) scene.reserve(pupil);
  return { id, school };
}

/** Takes in what one row of an answer says. */
function learnRow({ model, facts }, { id, caller, values, span }, person, item) {
  const { player_id: account, player: name, status } = item;
  if (!account) return;
  if (!model.players.has(account)) {
    const pupil = model.addPlayer({ id: account, name }, 'pupil', span);
    Object.assign(pupil, { person: person.number, madeIn: id, firstName: name });
  }
  const isTakenAlong = facts.ever(FACT.held(values.from, account));
  if (isTakenAlong || mayHold(model, id, caller.player, model.players.get(account), span))
    facts.claim(FACT.held(id, account), true, span);
  const isSurelyListed = status !== 'not_entered' && status !== 'removed';
  const isNew = !facts.maybe(FACT.label(id, account));
  const isSure = isSurelyListed && (isNew || Boolean(values.relabel));
  facts.claim(FACT.label(id, account), person.label, span, isSure);
  if (['created', 'entered'].includes(status)) facts.claim(FACT.entered(id, account), true, span);
}

/** The list was taken whole or not at all. The roster tells which, and what accounts it made. */
async function findOutWhatWasTaken(scene, sent, people) {
  const { run, facts } = scene;
  const { id, span } = sent;
  await run.world.repaired;
  for (const item of await run.client.readAll(ADMIN, 'getRoster', { id })) {
    const person = people.find((one) => !one.idOf && isEntryOf(item, one));
    if (!person) continue;
    learnRow(scene, sent, person, item);
    facts.claim(FACT.entered(id, item.player_id), true, span);
    facts.claim(FACT.lostAnswer(item.player_id), true, span);
  }
}

/** Sends a list, has its answer checked and learns from it. Gives the exchange. */
export async function sendList(scene, caller, id, list, options = {}) {
  const { run, facts } = scene;
  const values = { id, ...list.values, ...options };
  const isReal = !values.dry_run;
  const exchange = await scene.ask(caller, 'sendRoster', values, {
    claims: isReal ? [[FACT.sentList(id, caller.player), true]] : [],
    mayClaim: [
      ...(isReal ? list.people.map(({ number }) => [FACT.knows(id, number), true]) : []),
      // To take a roster is to trust it.
      [FACT.sentList(values.from, caller.player), true],
    ],
    about: accountsOf(scene, list.people).map((pupil) => pupil.id),
    text: list.file?.text,
  });
  const { ok, body, span } = exchange;
  run.check('onRoster', { ...exchange, list });
  const sent = { id, caller, values, span };
  if (isReal && span.outcome === 'unknown') {
    facts.claim(FACT.lostAnswer(id), true, span);
    await findOutWhatWasTaken(scene, sent, list.people);
  }
  if (!ok || !isReal) return exchange;
  for (const item of body.items) {
    const person = list.people.find(({ row }) => row === item.row);
    if (person) learnRow(scene, sent, person, item);
  }
  for (const item of body.items.filter(({ token }) => token)) await handOut(scene, item);
  return exchange;
}

/** The teacher is told what is wrong with the list, and settles it. */
export async function sendClass(scene, id, school) {
  const { random, model } = scene;
  if (school.people.length < MOST_IN_A_CLASS && random.chance(0.3)) admitLatePupil(scene, school);
  if (random.chance(0.25)) changeSomeName(scene, school);
  const people = school.people.slice(random.chance(0.15) ? 1 : 0);
  const list = writeList(scene, school, people, { event: id, mayBeJson: true });
  const isUnknownHere = !labelsIn(model, [id], accountsOf(scene, school.people)).length;
  const options = {
    public_names: school.hasPublicNames,
    ...random.someOf({ qr: true }, 0.1),
    ...(isUnknownHere && !isCrowded(scene) && random.someOf({ new_accounts: true }, 0.1)),
  };
  const caller = scene.organiserOf(id);
  if (random.chance(0.25)) await sendList(scene, caller, id, list, { ...options, dry_run: true });
  if (random.chance(0.1)) return;
  const { body } = await sendList(scene, caller, id, list, options);
  if (body?.rule === 'changed_person')
    await sendList(scene, caller, id, list, { ...options, relabel: true });
}

async function sendRoster(scene) {
  const { id, school } = prepare(scene);
  await sendClass(scene, id, school);
  if (scene.random.chance(0.3)) await sendClass(scene, id, school);
}

/** Two organisers send one class at the same moment. Only one of them can make each account. */
async function sendRosterTwice(scene) {
  const { id, school } = prepare(scene);
  const send = () =>
    sendList(scene, scene.organiserOf(id), id, writeList(scene, school, school.people), {
      public_names: school.hasPublicNames,
    });
  await Promise.all([send(), send()]);
}

/** The ids have slipped by a row. If the site could not know that, the list is only tried. */
async function sendMixedUpRoster(scene) {
  const { model } = scene;
  const { id, school } = prepare(scene);
  const [first, second, ...others] = school.people;
  if (!school.alwaysHasIds || first.last === second.last) return;
  const swapped = [
    { ...first, id: second.id, idOf: second.number },
    { ...second, id: first.id, idOf: first.number },
  ];
  const list = writeList(scene, school, [...swapped, ...others], { event: id });
  const caller = scene.organiserOf(id);
  const present = accountsOf(scene, [first]).filter(
    (one) => !model.facts.ever(FACT.removed(one.id)),
  );
  const isKnown = surelyListed(model, ownEvents(model, id, caller.player), present).length > 0;
  await sendList(scene, caller, id, list, { dry_run: !isKnown });
}

/** Last time's class, with no file. */
export async function takeRoster(scene, caller, id, from) {
  const { random, model, run } = scene;
  const earlier = await scene.ask(ADMIN, 'getRoster', { id: from });
  if (!earlier.ok) return;
  const people = earlier.body.items.map(({ player_id: account, label, external_id }, place) => {
    const pupil = scene.reserve(model.players.get(account));
    return { number: pupil.person, account: pupil, row: place + 1, label, id: external_id };
  });
  const skips = people.length > 1 && random.chance(0.3);
  const values = {
    from,
    ...(skips && { skip_rows: '1' }),
    ...random.someOf({ dry_run: true }, 0.2),
  };
  const list = { people: people.slice(skips ? 1 : 0), values };
  const { ok } = await sendList(scene, caller, id, list);
  if (ok && !values.dry_run) run.tally.count('a roster is taken from another event');
}

/** Now and then it is that of an event which the caller has no right to. */
async function takeEarlierRoster(scene) {
  const { random, model } = scene;
  scene.reserveRosters();
  const { id } = scene.knownTournament(takesEntrants);
  const caller = scene.organiserOf(id);
  const open = random.chance(0.8) ? mayDrawOn(model, id, caller.player) : model.tournaments.keys();
  const from = random.pick([...open].filter((other) => other !== id && hasRoster(scene, other)));
  await takeRoster(scene, caller, id, from);
}

async function eraseRoster(scene) {
  scene.reserveRosters();
  const { id } = scene.tournament((view) => hasRoster(scene, view.id));
  const pupils = scene.players.filter(({ kind }) => kind === 'pupil');
  const claims = pupils.map((pupil) => [FACT.label(id, pupil.id), false]);
  await scene.ask(scene.organiserOf(id), 'eraseRoster', { id }, { claims });
}

export async function previewList(scene) {
  const { random, model, run } = scene;
  const school = random.pick(model.schools);
  const list = writeList(scene, school, school.people);
  const exchange = await scene.ask(scene.as(scene.player()), 'previewClassList', list.values, {
    text: list.file.text,
  });
  run.check('onPreview', { ...exchange, list });
}

/** The school's own file, which should come back with each pupil's figures. */
export async function askForGrades(scene, caller, id, school, options = {}) {
  const list = writeList(scene, school, school.people, { event: id });
  const prefix = scene.random.someOf({ prefix: 'Final' });
  const decimal =
    list.file.delimiter !== ',' &&
    scene.random.someOf({ decimal: scene.random.pick(['point', 'comma']) });
  const values = { id, ...list.values, relabel: true, ...prefix, ...decimal, ...options };
  const exchange = await scene.ask(caller, 'gradeList', values, { text: list.file.text });
  return { ...exchange, list: { ...list, values } };
}

/** The schools of which a tournament's roster may have somebody. */
export const schoolsIn = (scene, id) =>
  scene.model.schools.filter(
    ({ people }) => labelsIn(scene.model, [id], accountsOf(scene, people)).length,
  );

async function gradeList(scene) {
  const { id } = scene.tournament((view) => hasRoster(scene, view.id));
  const school = scene.random.pick(schoolsIn(scene, id));
  const options = scene.random.someOf({ format: 'json' }, 0.5);
  scene.run.check(
    'onGrades',
    await askForGrades(scene, scene.organiserOf(id), id, school, options),
  );
}

function readRoster(scene) {
  const { id } = scene.tournament((view) => hasRoster(scene, view.id));
  const operation = scene.random.pick(['getRoster', 'getRoster', 'getStandings']);
  return scene.ask(scene.organiserOf(id), operation, { id });
}

export const ROSTERS = {
  sendRoster: { weight: 6, act: sendRoster },
  sendRosterTwice: { weight: 1, alone: true, act: sendRosterTwice },
  sendMixedUpRoster: { weight: 1, act: sendMixedUpRoster },
  takeEarlierRoster: { weight: 3, act: takeEarlierRoster },
  eraseRoster: { weight: 1, act: eraseRoster },
  previewList: { weight: 1, act: previewList },
  gradeList: { weight: 2, act: gradeList },
  readRoster: { weight: 2, act: readRoster },
  listMyRosters: {
    weight: 1,
    act: (scene) => scene.ask(scene.as(scene.player()), 'listMyRosters'),
  },
};
