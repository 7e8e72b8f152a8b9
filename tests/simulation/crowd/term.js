// A teacher's term in one go: a class plays a group to its end, and its best go on to a final. Left to
// chance, few events with a roster would get so far.
import { ADMIN } from '../client.js';
import { isOver } from '../model/shapes.js';
import { playOn, resign } from './play.js';
import { chooseSchool, sendClass } from './rosters.js';
import { askForBye, holdFinal } from './stages.js';
import { chooseGame } from './settings.js';
import { newName, create, start } from './tournaments.js';

const MOST_LOOKS = 8;

async function playToTheEnd(scene, id) {
  const { run, random } = scene;
  for (let left = MOST_LOOKS; left > 0; left--) {
    const games = await run.client.readAll(ADMIN, 'listMatches', {
      tournament: id,
      status: 'active',
    });
    for (const match of games) {
      await playOn(scene, match, random.pick([0, 2]));
      await resign(scene, match);
    }
    const view = await run.client.read(ADMIN, 'getTournament', { id });
    if (isOver(view)) return view;
  }
}

async function holdTerm(scene) {
  const { random } = scene;
  const teacher = scene.player(({ kind }) => kind === 'organiser');
  const format = random.pick([{ format: 'swiss', rounds: 2 }, { format: 'knockout' }]);
  const settings = {
    name: newName(scene),
    ...chooseGame(scene),
    ...format,
    clock: { per_move_ms: 3_600_000 },
  };
  const { ok, body: group } = await create(scene, teacher, settings);
  if (!ok) return;
  await sendClass(scene, group.id, chooseSchool(scene, group.id));
  const view = await scene.run.client.read(ADMIN, 'getTournament', { id: group.id });
  if (view.format === 'swiss' && view.entrants.length > 2) await askForBye(scene, view);
  await start(scene, group);
  const ended = await playToTheEnd(scene, group.id);
  if (ended) await holdFinal(scene, ended);
}

export const TERM = { holdTerm: { weight: 1, alone: true, act: holdTerm } };
