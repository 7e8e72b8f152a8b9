// Slips, with which pupils sign in. The model keeps a slip's code among its pupil's tokens, with the
// scope `code`, since what ends the one ends the other.
import { NOBODY } from '../client.js';
import { FACT } from '../model/facts.js';
import { labelsIn } from '../model/rosters.js';
import { keepToken, recover, recoveryOf, setPassword } from './players.js';

const isPupil = ({ kind }) => kind === 'pupil';

/** The pupil uses the token at once, since only so many that are unused are kept. A slip may end a recovery code. */
export async function handOut(scene, { player_id: id, token, code }) {
  const pupil = scene.model.players.get(id);
  if (!pupil) return;
  pupil.tokens.push({ text: token, scope: 'full' }, { text: code, scope: 'code', parent: token });
  const { ok, span } = await scene.ask({ name: pupil.name, player: id, token }, 'getMe');
  scene.facts.claim(FACT.recoveryCode(id), undefined, { ...span, outcome: 'unknown' });
  if (ok) return;
  for (const text of [token, code])
    scene.facts.claim(FACT.ended(text), true, { ...span, outcome: 'unknown' });
}

export async function askForSlip(scene, caller, id, pupil) {
  const body = { player: scene.random.pick([pupil.name, pupil.id]) };
  const options = { claims: recoveryOf(pupil), about: [pupil.id] };
  const key = scene.random.someOf({ 'Idempotency-Key': `key-${scene.run.serial()}` });
  const answer = await scene.ask(caller, 'createSlip', { id, body, ...key }, options);
  if (answer.ok) await handOut(scene, answer.body);
}

function askInSomeEvent(scene, pupil) {
  const { id } = scene.tournament((view) => labelsIn(scene.model, [view.id], [pupil]).length);
  return askForSlip(scene, scene.organiserOf(id), id, pupil);
}

/** From any slip that they were ever given, and not always in the case in which it is printed. */
export async function typeCode(scene, pupil) {
  const { random } = scene;
  const codes = pupil.tokens.filter(({ scope }) => scope === 'code').map(({ text }) => text);
  const code = random.pick(random.chance(0.6) ? codes.slice(-1) : codes);
  const body = { code: random.pick([code, code.toLowerCase()]) };
  const answer = await scene.ask(NOBODY, 'createToken', { body }, { about: [pupil.id] });
  scene.run.check('onCode', { ...answer, code });
  keepToken(scene, pupil, answer);
  if (!answer.ok) return;
  scene.run.tally.count('a sign-in with a code');
  await scene.ask({ name: pupil.name, player: pupil.id, token: answer.body.token }, 'getMe');
}

async function replaceSlip(scene) {
  const pupil = scene.reserve(scene.target(isPupil));
  await askInSomeEvent(scene, pupil);
  await typeCode(scene, pupil);
}

/** The account is then the pupil's own, even if the admin takes the password away again. */
async function outgrowTeacher(scene) {
  const hasHadNone = (one) => isPupil(one) && !scene.facts.ever(FACT.password(one.id));
  const pupil = scene.reserve(scene.player(hasHadNone));
  await setPassword(scene, pupil);
  if (scene.random.chance(0.5)) await recover(scene, pupil);
  await askInSomeEvent(scene, pupil);
  await typeCode(scene, pupil);
}

export const SLIPS = {
  replaceSlip: { weight: 3, act: replaceSlip },
  typeCode: { weight: 2, act: (scene) => typeCode(scene, scene.reserve(scene.target(isPupil))) },
  outgrowTeacher: { weight: 1, act: outgrowTeacher },
};
