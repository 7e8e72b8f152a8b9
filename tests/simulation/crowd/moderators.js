// Moderators are named and dismissed. They suspend, rename and recover players, and try each other.
import { ADMIN, NOBODY } from '../client.js';
import { FACT, SITE_TEXTS } from '../model/facts.js';
import { newWord } from '../model/texts.js';
import { isCrowded, newName, recover, rename, setRight, someoneNeeded } from './players.js';
import { someReason } from './settings.js';

const MOST_MODERATORS = 3;
const OFFICIAL_NAMES = ['admin', 'Moderator', 'Morpion Moderator'];

const isModerator = ({ facts }, { id }) => facts.maybe(FACT.moderator(id));

/** Now and then a moderator, and else the one who is chosen. */
const someCulprit = (scene, choose) =>
  scene.reserve(
    scene.random.chance(0.2) ? scene.target((one) => isModerator(scene, one)) : choose(scene),
  );

/** One who is dismissed tries their powers at once. */
async function changeModerators(scene) {
  const present = scene.players.filter((one) => scene.model.isAble(one) && isModerator(scene, one));
  const dismisses = scene.random.between(1, MOST_MODERATORS) < present.length;
  const player = dismisses ? scene.random.pick(present) : scene.player();
  await setRight(scene, scene.admin(), scene.reserve(player), 'moderator', !dismisses);
  await scene.ask(scene.as(player), scene.random.pick(['listReports', 'listActs']));
}

/** Not a teacher's, whose lists would then be refused for the rest of the run. */
function changeEnrolling(scene) {
  const player = scene.reserve(scene.target(({ kind }) => kind === 'person'));
  const mayEnrol = !scene.facts.maybe(FACT.mayEnrol(player.id));
  return setRight(scene, scene.admin(), player, 'may_enrol', mayEnrol);
}

export async function setSuspended(scene, caller, player, suspended) {
  const { id, name } = player;
  const body = { suspended, ...someReason(scene) };
  const terms = [[FACT.suspensionReason(id), suspended ? body.reason : undefined]];
  if (caller === ADMIN || !suspended) terms.push([FACT.suspendedByAdmin(id), suspended]);
  // A repeat without a reason may leave the suspension as it is.
  const mayBeRepeat = suspended && !body.reason && scene.facts.maybe(FACT.suspended(id));
  const options = {
    claims: [[FACT.suspended(id), suspended], ...(mayBeRepeat ? [] : terms)],
    mayClaim: mayBeRepeat ? terms : [],
    about: [id],
  };
  await scene.ask(caller, 'updatePlayer', { name, body }, options);
  if (scene.model.liveTokens(player).length) await scene.ask(scene.as(player), 'getMe');
}

const someoneSuspended = (scene) => scene.target(({ id }) => scene.facts.maybe(FACT.suspended(id)));

function suspend(scene) {
  if (!isCrowded(scene)) return;
  const choose = scene.random.chance(0.15) ? someoneSuspended : someoneNeeded;
  return setSuspended(scene, scene.moderator(), someCulprit(scene, choose), true);
}

const liftSuspension = (scene) =>
  setSuspended(scene, scene.moderator(), scene.reserve(someoneSuspended(scene)), false);

export async function forceName(scene, caller, player, name) {
  const claims = [
    [FACT.name(player.id), name],
    [FACT.retired(player.name), player.id],
    [FACT.retired(name), false],
  ];
  // Only their own name is given back to a player.
  if (!scene.facts.possible(FACT.retired(name)).includes(player.id)) claims.pop();
  const values = { name: player.name, body: { name, ...someReason(scene) } };
  const { ok } = await scene.ask(caller, 'updatePlayer', values, { claims, about: [player.id] });
  if (ok) player.name = name;
}

/** The player wants a name back, or somebody else wants it, or one that looks official. */
async function covetName(scene) {
  const { random, players, facts, plan } = scene;
  const former = players.flatMap(({ id }) =>
    facts.history(FACT.name(id)).map(({ value }) => value),
  );
  const retired = former.filter((name) => facts.surely(FACT.retired(name)));
  const wanted = random.pick(retired.length && random.chance(0.8) ? retired : OFFICIAL_NAMES);
  const name = random.pick([wanted, wanted.toUpperCase()]);
  const [owner] = facts.possible(FACT.retired(name));
  const player = owner && random.chance(0.5) ? scene.among([owner]) : scene.player();
  await scene.ask(plan.membersOnly ? ADMIN : NOBODY, 'register', { body: { name } });
  await rename(scene, player, name);
  if (owner && random.chance(0.4)) await forceName(scene, scene.moderator(), player, name);
}

function recoverSomebody(scene) {
  const isLockedOut = (player) => !scene.model.liveTokens(player).length;
  const choose = () => (scene.random.chance(0.5) ? scene.target(isLockedOut) : scene.target());
  return recover(scene, someCulprit(scene, choose), scene.moderator());
}

export function writeSiteTexts(scene, caller) {
  const someText = () => (scene.random.chance(0.2) ? '' : `Read ${newWord(scene)}`);
  const texts = scene.random.several(SITE_TEXTS, 3).map((name) => [name, someText()]);
  const body = { ...Object.fromEntries(texts), ...someReason(scene) };
  const claims = texts.map(([name, text]) => [FACT.siteText(name), text]);
  return scene.ask(caller, 'updateSite', { body }, { claims });
}

function lookIntoPlayers(scene) {
  const filter = scene.random.pick(['moderator', 'suspended', 'may_enrol']);
  return Promise.all([
    scene.ask(scene.moderator(), 'listPlayers', { [filter]: true }),
    scene.ask(scene.moderator(), 'listActs', scene.random.someOf({ player: scene.target().name })),
  ]);
}

export const MODERATORS = {
  changeModerators: { weight: 2, act: changeModerators },
  changeEnrolling: { weight: 1, act: changeEnrolling },
  suspend: { weight: 3, act: suspend },
  liftSuspension: { weight: 2, act: liftSuspension },
  forceName: {
    weight: 2,
    act(scene) {
      const player = someCulprit(scene, () => scene.target());
      return forceName(scene, scene.moderator(), player, newName(scene));
    },
  },
  covetName: { weight: 1, alone: true, act: covetName },
  recover: { weight: 2, act: recoverSomebody },
  writeSiteTexts: { weight: 1, act: (scene) => writeSiteTexts(scene, scene.admin()) },
  lookIntoPlayers: { weight: 1, act: lookIntoPlayers },
};
