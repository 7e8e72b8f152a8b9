// Accounts: coming, signing in and out, changing names, being suspended, and going.
import { ADMIN, NOBODY } from '../client.js';
import { FACT } from '../model/facts.js';
import { isOver, seatedIds } from '../model/shapes.js';

const FIRST_CROWD = [
  'organiser',
  'organiser',
  'person',
  'person',
  'person',
  'bot',
  'bot',
  'bot',
  'guest',
];
const STEMS = ['Ada', 'Łukasz', 'Søren', 'O’Brien', '山田', 'Zoé', 'bob_'];

const newName = ({ random, run }) => `${random.pick(STEMS)}${run.serial()}`;
const newPassword = ({ run }) => `a long password ${run.serial()}`;
const passwordOf = ({ facts }, player) => facts.possible(FACT.password(player.id)).at(-1);
export const endingsOf = (tokens) => tokens.map(({ text }) => [FACT.ended(text), true]);

async function register(scene, kind) {
  const { ask, random, model, plan } = scene;
  const body = kind === 'guest' ? {} : { name: newName(scene), bot: kind === 'bot' };
  if (kind === 'person' && random.chance(0.4)) body.password = newPassword(scene);
  const {
    ok,
    span,
    body: made,
  } = await ask(plan.membersOnly ? ADMIN : NOBODY, 'register', { body });
  if (span.outcome === 'unknown') model.facts.claim(FACT.lostAnswer('a registration'), true, span);
  if (!ok) return;
  const player = scene.reserve(model.addPlayer(made, kind, span));
  model.facts.claim(FACT.password(player.id), body.password, span);
  if (kind !== 'organiser') return;
  await ask(
    ADMIN,
    'updatePlayer',
    { name: player.name, body: { may_enrol: true } },
    { claims: [[FACT.mayEnrol(player.id), true]], about: [player.id] },
  );
}

export async function gather(scene) {
  for (const kind of FIRST_CROWD) await register(scene, kind);
}

async function rename(scene, player, name) {
  const claims = [[FACT.name(player.id), name]];
  const { ok } = await scene.ask(scene.as(player), 'updateMe', { body: { name } }, { claims });
  if (ok) player.name = name;
  return ok;
}

/** Whatever still goes by that name now reaches the wrong person. */
async function takeFormerName(scene) {
  const { facts, players, random } = scene;
  const inUse = players.flatMap(({ id, name }) => [name, ...facts.possible(FACT.name(id))]);
  const all = players.flatMap(({ id }) => facts.history(FACT.name(id)).map(({ value }) => value));
  await rename(scene, scene.player(), random.pick(all.filter((name) => !inUse.includes(name))));
}

/** Pupils do it for fun, and whatever goes by their names then takes each for the other. */
async function swapNames(scene) {
  const isPlausible = ({ kind }) => kind === 'pupil' || scene.random.chance(0.3);
  const one = scene.player(isPlausible);
  const other = scene.player((player) => player !== one && isPlausible(player));
  const [first, second] = [one.name, other.name];
  if ((await rename(scene, one, newName(scene))) && (await rename(scene, other, first)))
    await rename(scene, one, second);
}

export async function setPassword(scene, player) {
  const caller = scene.as(player);
  const body = { password: newPassword(scene), current_password: passwordOf(scene, player) };
  const others = player.tokens.filter(({ text }) => text !== caller.token);
  const claims = [[FACT.password(player.id), body.password], ...endingsOf(others)];
  await scene.ask(caller, 'updateMe', { body }, { claims });
}

/** A token whose answer is lost may exist, though nobody has it. */
export function keepToken({ facts }, player, { ok, body, span }, token = { scope: 'full' }) {
  if (ok) player.tokens.push({ ...token, text: body.token });
  if (span.outcome === 'unknown') facts.claim(FACT.lostAnswer(player.id), true, span);
}

async function signIn(scene) {
  const player = scene.reserve(scene.target((one) => passwordOf(scene, one)));
  const former = scene.facts.history(FACT.password(player.id)).map(({ value }) => value);
  const password = scene.random.chance(0.8) ? passwordOf(scene, player) : scene.random.pick(former);
  const body = { name: player.name, password: password ?? 'not their password' };
  keepToken(
    scene,
    player,
    await scene.ask(NOBODY, 'createToken', { body }, { about: [player.id] }),
  );
}

async function addToken(scene, player, scope) {
  const caller = scene.as(scene.reserve(player));
  const answer = await scene.ask(caller, 'createToken', { body: { scope } });
  keepToken(scene, player, answer, { scope, parent: scope === 'events' && caller.token });
}

async function signOut(scene) {
  const hasSpare = (player) => scene.model.liveTokens(player).length > 1;
  const player = scene.reserve(scene.random.chance(0.7) ? scene.player(hasSpare) : scene.player());
  const caller = scene.as(player);
  const ending = player.tokens.filter(({ text, parent }) => [text, parent].includes(caller.token));
  await scene.ask(caller, 'deleteToken', {}, { claims: endingsOf(ending) });
}

export async function recover(scene, player) {
  const claims = [[FACT.password(player.id), undefined], ...endingsOf(player.tokens)];
  const options = { claims, about: [player.id] };
  keepToken(scene, player, await scene.ask(ADMIN, 'recoverPlayer', { name: player.name }, options));
}

function recoverSomebody(scene) {
  const isLockedOut = (player) => !scene.model.liveTokens(player).length;
  const player = scene.random.chance(0.5) ? scene.target(isLockedOut) : scene.target();
  return recover(scene, scene.reserve(player));
}

export async function setSuspended(scene, player, suspended) {
  const options = { claims: [[FACT.suspended(player.id), suspended]], about: [player.id] };
  await scene.ask(ADMIN, 'updatePlayer', { name: player.name, body: { suspended } }, options);
}

/** Enough must stay for the rest of the run. */
function isCrowded({ players, model }) {
  return players.filter((player) => model.isAble(player)).length > 6;
}

/** To be cut off matters most for somebody on whom others wait. */
function someoneNeeded(scene) {
  const { model, random } = scene;
  const viewsOf = (known) =>
    [...known.values()].map(({ view }) => view).filter((view) => !isOver(view));
  const paused = viewsOf(model.tournaments).filter((view) => view.paused);
  const needed =
    paused.length && random.chance(0.5)
      ? paused.flatMap((view) => [view.organiser_id, ...view.organiser_ids])
      : viewsOf(model.matches).flatMap(seatedIds);
  return random.chance(0.7) ? scene.among(needed) : scene.target();
}

async function remove(scene, byAdmin) {
  if (!isCrowded(scene)) return;
  const player = scene.reserve(someoneNeeded(scene));
  const options = { claims: [[FACT.removed(player.id), true]], about: [player.id] };
  if (byAdmin) await scene.ask(ADMIN, 'deletePlayer', { name: player.name }, options);
  else await scene.ask(scene.as(player), 'deleteMe', {}, options);
}

export const PLAYERS = {
  register: { weight: 3, act: (scene) => register(scene, scene.random.pick(FIRST_CROWD)) },
  rename: {
    weight: 2,
    act: (scene) => rename(scene, scene.reserve(scene.player()), newName(scene)),
  },
  takeFormerName: { weight: 1, alone: true, act: takeFormerName },
  swapNames: { weight: 2, alone: true, act: swapNames },
  setPassword: { weight: 1, act: (scene) => setPassword(scene, scene.reserve(scene.player())) },
  signIn: { weight: 1, act: signIn },
  addToken: {
    weight: 3,
    act: (scene) => addToken(scene, scene.player(), scene.random.pick(['full', 'full', 'events'])),
  },
  signOut: { weight: 2, act: signOut },
  recover: { weight: 2, act: recoverSomebody },
  suspend: {
    weight: 2,
    act: (scene) => isCrowded(scene) && setSuspended(scene, someoneNeeded(scene), true),
  },
  liftSuspension: {
    weight: 1,
    act: (scene) =>
      setSuspended(
        scene,
        scene.target(({ id }) => scene.facts.maybe(FACT.suspended(id))),
        false,
      ),
  },
  leaveForGood: { weight: 1, act: (scene) => remove(scene, false) },
  removePlayer: { weight: 1, act: (scene) => remove(scene, true) },
};
