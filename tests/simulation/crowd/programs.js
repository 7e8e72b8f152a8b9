// Entrants hand in programs, and they and others ask for those and for their logs.
import { FACT } from '../model/facts.js';
import { newMark, sha256Of } from '../model/programs.js';
import { SIDES, isOver, seatedIds } from '../model/shapes.js';
import { HOUR_S } from '../world/time.js';
import { entrantsOf } from './tournaments.js';

export const LANGUAGES = { py: 'python', c: 'c', rs: 'rust' };
const ENDINGS = ['py', 'py', 'py', 'c', 'c', 'rs'];
const LARGE_FILE_BYTES = 300_000;

export const isHosted = ({ hosted }) => hosted;
export const needsHost = (view) => view.hosted && !isOver(view);
const seemsToTakePrograms = ({ status, format, submissions_close_at: closesAt }) =>
  status === 'open' || format === 'ladder' || closesAt;

/** By the entrant, or by an organiser on their behalf. */
export async function handIn(scene, id, player) {
  const { random, model } = scene;
  const mark = newMark(scene, id, player.id, { isCarried: true });
  // A large file is stored in parts, between which a mishap can come.
  const body = `# ${mark}`.padEnd(random.chance(0.05) ? LARGE_FILE_BYTES : 0, ' é');
  const isOwnWish = random.chance(0.7) && model.isAble(player);
  const caller = isOwnWish ? scene.as(player) : scene.organiserOf(id);
  const filename = `${mark}.${random.pick(ENDINGS)}`;
  const values = { id, filename, body, ...(!isOwnWish && { player: player.id }) };
  const exchange = await scene.create(caller, 'handInProgram', values, { about: [player.id] });
  const { ok, body: made, span } = exchange;
  if (!ok) return;
  model.programs.set(made.id, { tournament: id, player: player.id, sha256: sha256Of(body), span });
}

function handInAnother(scene) {
  const view = scene.tournament((one) => needsHost(one) && seemsToTakePrograms(one));
  const entrants = entrantsOf(scene, view);
  return handIn(scene, view.id, scene.among(entrants.map(({ id }) => id)));
}

/** Closes handing in, or opens it again. */
function moveClosing(scene) {
  const { id } = scene.tournament(needsHost);
  const closesAt = scene.random.pick(['now', null, ...Array(3).fill(scene.time.dateIn(HOUR_S))]);
  const values = { id, body: { submissions_close_at: closesAt } };
  const claims = [[FACT.closesAt(id), closesAt]];
  return scene.ask(scene.organiserOf(id), 'updateTournament', values, { claims });
}

/** The owner, an organiser, a rival or anybody. */
function someAsker(scene, id, owner) {
  const rivals = entrantsOf(scene, scene.model.tournaments.get(id).view).map((one) => one.id);
  return scene.random.pick([
    () => scene.as(scene.among([owner])),
    () => scene.organiserOf(id),
    () => scene.as(scene.among(rivals)),
    () => scene.reader(),
  ])();
}

async function lookAtProgram(scene) {
  const [id, { tournament, player }] = scene.random.pick([...scene.model.programs]);
  const caller = someAsker(scene, tournament, player);
  await scene.ask(caller, 'getProgram', { id });
  await scene.ask(caller, 'getProgramFile', { id });
  const filters = scene.random.someOf({ player, latest: true });
  await scene.ask(caller, 'listPrograms', { id: tournament, ...filters });
}

async function lookAtLogs(scene) {
  const match = scene.match(({ programs, status }) => programs && status === 'finished');
  if (!match.tournament) return;
  const caller = someAsker(scene, match.tournament, scene.random.pick(seatedIds(match)));
  for (const side of SIDES) await scene.ask(caller, 'getMatchLog', { id: match.id, side });
  await scene.ask(caller, 'getMatchLog', { id: match.id });
}

export const PROGRAMS = {
  handIn: { weight: 3, act: handInAnother },
  moveClosing: { weight: 1, act: moveClosing },
  lookAtProgram: { weight: 3, act: lookAtProgram },
  lookAtLogs: { weight: 3, act: lookAtLogs },
};
