// Players see where they are signed in and sign devices out. They keep recovery codes, and fetch their data.
import { NOBODY } from '../client.js';
import { FACT } from '../model/facts.js';
import { endingsOf, keepToken, recoveryOf, someProof, withOffspring } from './players.js';

const hasSpare = ({ model }, player) => model.liveTokens(player).length > 1;

/** Whoever has no password loses their recovery code if they end tokens with another than its maker. */
const mayLoseCode = ({ facts }, { id }) =>
  facts.surely(FACT.password(id)) ? [] : [[FACT.recoveryCode(id), undefined]];

/** A token learns its own id from the list. Then `ender`, who should be its own player, ends it. */
export async function endDevice(scene, player, ender) {
  const device = scene.as(player);
  const { ok, body } = await scene.ask(device, 'listTokens', { limit: 200 });
  const { id } = (ok && body.items.find(({ current }) => current)) || {};
  if (!id) return;
  const claims = endingsOf(withOffspring(player, device.token));
  const options = { claims, mayClaim: mayLoseCode(scene, player), about: [player.id] };
  await scene.ask(scene.as(ender), 'deleteTokenById', { id }, options);
  await scene.ask(device, 'getMe');
}

function endSomeDevice(scene) {
  const player = scene.reserve(scene.player((one) => hasSpare(scene, one)));
  return endDevice(scene, player, scene.random.chance(0.2) ? scene.player() : player);
}

async function endOtherDevices(scene) {
  const player = scene.reserve(scene.player((one) => hasSpare(scene, one)));
  const caller = scene.as(player);
  const kept = withOffspring(player, caller.token);
  const claims = endingsOf(player.tokens.filter((token) => !kept.includes(token)));
  await scene.ask(
    caller,
    'deleteOtherTokens',
    {},
    { claims, mayClaim: mayLoseCode(scene, player) },
  );
  await scene.ask(caller, 'listTokens', { limit: 200 });
}

export async function makeRecoveryCode(scene, player) {
  const values = { body: someProof(scene, player) };
  const { ok, body, span } = await scene.ask(scene.as(player), 'createRecoveryCode', values);
  scene.facts.claim(FACT.recoveryCode(player.id), ok ? body.code : null, span);
}

const codesOf = ({ facts }, { id }) =>
  facts
    .history(FACT.recoveryCode(id))
    .map(({ value }) => value)
    .filter(Boolean);

/** Mostly with the last code that they were given, which may have ended too. */
export async function useRecoveryCode(scene, player) {
  const codes = codesOf(scene, player);
  const code = scene.random.pick(scene.random.chance(0.8) ? codes.slice(-1) : codes);
  const body = { name: player.name, recovery_code: code };
  const options = { claims: recoveryOf(player), about: [player.id] };
  const answer = await scene.ask(NOBODY, 'createToken', { body }, options);
  keepToken(scene, player, answer);
  if (answer.ok) scene.run.tally.count('a recovery by a code');
}

async function keepRecoveryCode(scene) {
  const hasPassword = ({ id }) => scene.facts.maybe(FACT.password(id));
  const player = scene.reserve(scene.player((one) => hasPassword(one) || scene.random.chance(0.3)));
  await makeRecoveryCode(scene, player);
  if (scene.random.chance(0.3)) await useRecoveryCode(scene, player);
}

/** Mostly by somebody whom a moderator has dealt with, or who has dealt with one. */
function fetchOwnData(scene) {
  const { model, random } = scene;
  const involved = [...model.reports.values(), ...model.acts].flatMap((one) => [
    one.player_id,
    one.reporter_id,
  ]);
  const player = scene.target(({ id }) => involved.includes(id) || random.chance(0.2));
  return scene.ask(scene.as(player), 'exportMe');
}

export const DEVICES = {
  endDevice: { weight: 2, act: endSomeDevice },
  endOtherDevices: { weight: 1, act: endOtherDevices },
  keepRecoveryCode: { weight: 2, act: keepRecoveryCode },
  useRecoveryCode: {
    weight: 1,
    act: (scene) =>
      useRecoveryCode(scene, scene.reserve(scene.target((one) => codesOf(scene, one).length))),
  },
  fetchOwnData: { weight: 2, act: fetchOwnData },
};
