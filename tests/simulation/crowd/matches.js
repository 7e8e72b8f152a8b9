// Making matches, and taking and leaving their seats.
import { FACT } from '../model/facts.js';
import { SIDES, invitedIds, isOver, seatedIds } from '../model/shapes.js';
import { newWord } from '../model/texts.js';
import { DAY_S, HOUR_S } from '../world/time.js';
import { leaveNote } from './play.js';
import { chooseClock, chooseGame } from './settings.js';

const isWaiting = ({ status }) => status === 'waiting';

/** For requests whose answer tells in which match the caller now sits. */
async function sitDown(scene, player, id, values, options) {
  const { ok, body, span } = await scene.create(scene.as(player), id, values, options);
  if (!ok) return null;
  scene.facts.claim(FACT.seated(body.id, player.id), true, span);
  if (id === 'createMatch') {
    const { listed = true, host_confirms = false } = values.body;
    scene.model.terms.set(body.id, { creator: player.id, listed, host_confirms });
  }
  return body;
}

const someWaiting = ({ random }) => ({
  host_confirms: true,
  wait_ms: random.pick([HOUR_S, 7 * DAY_S, 14 * DAY_S]) * 1000,
});

function chooseSettings(scene) {
  const { random, plan } = scene;
  return {
    ...chooseGame(scene),
    ...(random.chance(plan.odds.clock) && { clock: chooseClock(scene) }),
    rated: random.chance(plan.odds.rated),
  };
}

async function createMatch(scene) {
  const { random, plan } = scene;
  const player = scene.player();
  const others = random.several(
    scene.players.filter((other) => other !== player),
    3,
  );
  const names = others.map(({ name }) => name);
  const body = { ...chooseSettings(scene), ...random.someOf({ side: random.pick(SIDES) }) };
  if (random.chance(plan.odds.teams)) {
    const seats = random.someOf({ teammates: names.slice(0, 1), opponents: names.slice(1) }, 0.5);
    Object.assign(body, seats, {
      rated: false,
      team_size: 2,
      team_order: random.pick(['any', 'rotate']),
    });
  } else if (random.chance(0.12))
    Object.assign(body, { rated: false, computer: random.between(1, 3) });
  else if (random.chance(0.6)) body.opponent = names[0];
  if (body.game === 'ultimate' && !body.rated && random.chance(0.3)) body.opening = ['e5', 'd4'];
  if (!body.computer)
    Object.assign(body, random.someOf({ listed: false, ...someWaiting(scene) }, 0.2));
  const invited = [body.opponent, body.teammates, body.opponents].flat();
  const about = others.filter(({ name }) => invited.includes(name)).map(({ id }) => id);
  return sitDown(scene, player, 'createMatch', { body }, { about });
}

export function invite(scene, player, guest, settings = chooseSettings(scene)) {
  const body = { ...settings, opponent: guest.name };
  return sitDown(scene, player, 'createMatch', { body }, { about: [guest.id] });
}

export function sendJoin(scene, player, { id }, body = {}) {
  const claims = [FACT.seated, FACT.joined].map((fact) => [fact(id, player.id), true]);
  return scene.ask(scene.as(player), 'joinMatch', { id, body }, { claims });
}

async function join(scene, match) {
  const invited = invitedIds(match);
  const isOutside = ({ id }) => !seatedIds(match).includes(id);
  const player =
    invited.length && scene.random.chance(0.8) ? scene.among(invited) : scene.player(isOutside);
  const body = match.team_size > 1 ? scene.random.someOf({ side: scene.random.pick(SIDES) }) : {};
  await sendJoin(scene, player, match, body);
}

/** The creator says that they are there, whether or not the match is full. */
function confirm(scene, match) {
  const creator = scene.player(({ name }) => name === match.creator);
  return sendJoin(scene, creator, match);
}

/** As the page does it. Gives the match's id. */
export async function inviteByLink(scene) {
  const body = { ...chooseSettings(scene), listed: false, ...someWaiting(scene) };
  const match = await sitDown(scene, scene.player(), 'createMatch', { body });
  if (!match) return null;
  scene.run.check('onInvitation', { values: { body }, body: match });
  await join(scene, match);
  if (scene.random.chance(0.6)) await confirm(scene, match);
  return match.id;
}

async function createAndJoin(scene) {
  const match = await createMatch(scene);
  if (match && isWaiting(match)) await join(scene, match);
}

/** With few settings, so that seekers meet. */
function seek(scene) {
  const { random, plan } = scene;
  const body = {
    game: 'tempest',
    options: { max_plies: 10 },
    rated: random.chance(plan.odds.rated),
  };
  if (random.chance(0.3)) body.bots = true;
  const player = scene.player();
  const mayClaim = [[FACT.takesBots(player.id), body.bots]];
  return sitDown(scene, player, 'findMatch', { body }, { mayClaim });
}

async function leave(scene) {
  const match = scene.match(isWaiting);
  const player = scene.among([...seatedIds(match), ...invitedIds(match)]);
  const claims = [[FACT.seated(match.id, player.id), false]];
  await scene.ask(scene.as(player), 'leaveMatch', { id: match.id }, { claims });
}

export async function abort(scene, player, { id }) {
  const body = scene.random.someOf({ note: `Sorry, ${newWord(scene)}` }, 0.7);
  await leaveNote(scene, player, 'abortMatch', { id, body });
}

function abortSomeMatch(scene) {
  const match = scene.match((one) => !isOver(one) && !one.tournament);
  const player = scene.among([...seatedIds(match), ...invitedIds(match)]);
  return abort(scene, player, match);
}

function rematch(scene) {
  const wantsOffered = scene.random.chance(0.3);
  const match = scene.match(
    ({ status, tournament, rematch }) =>
      status === 'finished' && !tournament && (rematch || !wantsOffered),
  );
  return sitDown(
    scene,
    scene.among(seatedIds(match)),
    'requestRematch',
    { id: match.id, body: scene.random.someOf(someWaiting(scene), 0.2) },
    { about: seatedIds(match) },
  );
}

export const MATCHES = {
  createMatch: { weight: 6, act: createMatch },
  createAndJoin: { weight: 7, act: createAndJoin },
  joinMatch: { weight: 7, act: (scene) => join(scene, scene.match(isWaiting)) },
  // Alone, so that no time is made to pass between its dates.
  inviteByLink: { weight: 2, alone: true, act: inviteByLink },
  confirm: {
    weight: 3,
    act: (scene) => confirm(scene, scene.match((one) => isWaiting(one) && one.host_confirms)),
  },
  seek: { weight: 6, act: seek },
  leaveMatch: { weight: 2, act: leave },
  abortMatch: { weight: 3, act: abortSomeMatch },
  rematch: { weight: 4, act: rematch },
};
