// Accounts: coming, signing in and out, changing names, and going.
import { ADMIN, NOBODY } from '../client.js';
import { FACT, FACT_OF_RIGHT } from '../model/facts.js';
import { rostersLostWith } from '../model/rosters.js';
import { isOver, seatedIds } from '../model/shapes.js';
import { someReason } from './settings.js';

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
  'moderator',
  'moderator',
];
/** What the admin gives to a newcomer of that kind. */
const RIGHTS = { organiser: 'may_enrol', moderator: 'moderator' };

const STEMS = ['Ada', 'Łukasz', 'Søren', 'O’Brien', '山田', 'Zoé', 'bob_'];

export const newName = ({ random, run }) => `${random.pick(STEMS)}${run.serial()}`;
const newPassword = ({ run }) => `a long password ${run.serial()}`;
export const passwordOf = ({ facts }, player) => facts.possible(FACT.password(player.id)).at(-1);
export const endingsOf = (tokens) => tokens.map(({ text }) => [FACT.ended(text), true]);
/** A token, with those that end when it does. */
export const withOffspring = ({ tokens }, token) =>
  tokens.filter(({ text, parent }) => [text, parent].includes(token));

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
  if (kind in RIGHTS) await setRight(scene, ADMIN, player, RIGHTS[kind], true);
}

export function setRight(scene, caller, player, right, value) {
  const body = { [right]: value, ...someReason(scene) };
  const options = { claims: [[FACT_OF_RIGHT[right](player.id), value]], about: [player.id] };
  return scene.ask(caller, 'updatePlayer', { name: player.name, body }, options);
}

export async function gather(scene) {
  for (const kind of FIRST_CROWD) await register(scene, kind);
}

export async function rename(scene, player, name) {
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
  const claims = [
    [FACT.password(player.id), body.password],
    [FACT.recoveryCode(player.id), undefined],
    ...endingsOf(others),
  ];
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

export async function addToken(scene, player, scope) {
  const caller = scene.as(scene.reserve(player));
  const answer = await scene.ask(caller, 'createToken', { body: { scope } });
  keepToken(scene, player, answer, { scope, parent: scope === 'events' && caller.token });
}

async function signOut(scene) {
  const hasSpare = (player) => scene.model.liveTokens(player).length > 1;
  const player = scene.reserve(scene.random.chance(0.7) ? scene.player(hasSpare) : scene.player());
  const caller = scene.as(player);
  const claims = endingsOf(withOffspring(player, caller.token));
  await scene.ask(caller, 'deleteToken', {}, { claims });
}

/** What a recovery claims, by a moderator, a code or a new slip. */
export const recoveryOf = (player) => [
  [FACT.password(player.id), undefined],
  [FACT.recoveryCode(player.id), undefined],
  ...endingsOf(player.tokens),
];

export async function recover(scene, player, caller = ADMIN) {
  const values = { name: player.name, body: someReason(scene) };
  const options = { claims: recoveryOf(player), about: [player.id] };
  keepToken(scene, player, await scene.ask(caller, 'recoverPlayer', values, options));
}

/** Enough must stay for the rest of the run. */
export function isCrowded({ players, model }) {
  return players.filter((player) => model.isAble(player)).length > 6;
}

/** To be cut off matters most for somebody on whom others wait. */
export function someoneNeeded(scene) {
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

/** Their password, or now and then another or none. */
export function someProof(scene, player) {
  const wrong = scene.random.pick([undefined, 'not their password']);
  const password = scene.random.chance(0.8) ? passwordOf(scene, player) : wrong;
  return password ? { current_password: password } : {};
}

export function remove(scene, player, caller) {
  const mayClaim = rostersLostWith(scene.model, [player.id]);
  const options = { claims: [[FACT.removed(player.id), true]], mayClaim, about: [player.id] };
  return caller
    ? scene.ask(caller, 'deletePlayer', { name: player.name, body: someReason(scene) }, options)
    : scene.ask(scene.as(player), 'deleteMe', { body: someProof(scene, player) }, options);
}

/** Without a `caller`, they do it themselves. */
function removeSomebody(scene, caller) {
  if (!isCrowded(scene)) return;
  const authors = [...scene.run.texts.values()].map(({ author }) => author);
  const player = scene.random.chance(0.3) ? scene.among(authors) : someoneNeeded(scene);
  return remove(scene, scene.reserve(player), caller);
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
  leaveForGood: { weight: 1, act: (scene) => removeSomebody(scene) },
  removePlayer: { weight: 1, act: (scene) => removeSomebody(scene, scene.admin()) },
};
