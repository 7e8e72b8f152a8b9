// A class on a real site, with one of everything that the checks of classes and stages look at.
import assert from 'node:assert/strict';

import { until } from '../../web/support/until.js';
import { ADMIN } from '../client.js';
import { writeList } from '../crowd/class_files.js';
import { nameCoOrganisers } from '../crowd/organisers.js';
import { askForGrades, previewList, sendList } from '../crowd/rosters.js';
import { admitLatePupil, foundSchool } from '../crowd/schools.js';
import { askForSlip, typeCode } from '../crowd/slips.js';
import { holdNextStage } from '../crowd/stages.js';
import { create } from '../crowd/tournaments.js';
import { createWebhook } from '../crowd/webhooks.js';
import { FACT } from '../model/facts.js';
import { pupilsFor } from '../model/rosters.js';
import { callerOf, listen, plainScene } from './pretend.js';

const CLOCK = { per_move_ms: 3_600_000 };

/**
 * The `teacher` and a `colleague` run a `swiss` of two rounds for four `pupils`. The first two have
 * played, and their `game` was corrected. The third has a half-point bye, and the last left before
 * the start. The `final` is drawn from it, and a `ladder` runs.
 */
export async function setClassScene(run) {
  const { client, model, world } = run;
  const heard = listen(run);
  const [teacher, colleague, stranger] = model.players.values();
  const scene = plainScene(run);
  async function send(player, operation, values, ...claims) {
    const { ok, body } = await client.ask(callerOf(player), operation, values, { claims });
    assert.ok(ok, `${operation}: ${body?.detail}`);
  }
  async function open(format, settings) {
    const common = { name: format, format, game: 'ultimate', clock: CLOCK };
    return (await create(scene, teacher, { ...common, ...settings })).body.id;
  }

  await createWebhook(scene, callerOf(colleague));
  const id = await open('swiss', { rounds: 2 });
  await nameCoOrganisers(scene, callerOf(teacher), id, [colleague]);
  const school = foundSchool(scene, teacher.id, 'text');
  while (school.people.length < 4) admitLatePupil(scene, school);
  for (const sender of [teacher, colleague])
    await sendList(
      scene,
      callerOf(sender),
      id,
      writeList(scene, school, school.people, { event: id }),
    );
  const pupils = school.people.map(({ number }) => pupilsFor(model, number)[0]);
  const [first, second, resting, leaver] = pupils;

  await send(leaver, 'withdrawFromTournament', { id }, [FACT.entered(id, leaver.id), false]);
  const seeds = { id, body: { seeds: [second.name, first.name] } };
  await send(teacher, 'updateTournament', seeds, [FACT.seeds(id), [second.id, first.id]]);
  await send(resting, 'askForBye', { id, body: { round: 1 } }, [FACT.bye(id, resting.id, 1), true]);
  await send(colleague, 'startTournament', { id }, [FACT.started(id), true]);
  const games = [];
  for (const round of [1, 2]) {
    const underWay = () =>
      client.readAll(ADMIN, 'listMatches', { tournament: id, status: 'active' });
    await until(async () => (await underWay())[0]?.round === round);
    const [{ id: game }] = await underWay();
    const verdict = { id: game, body: { winner: 'x' } };
    await send(colleague, 'adjudicateMatch', verdict, [FACT.adjudicated(game), 'x']);
    games.push(game);
  }
  await until(async () => (await client.read(ADMIN, 'getTournament', { id })).finished_at);
  const [game] = games;
  const correction = { id: game, body: { winner: null, note: 'Swapped' } };
  const claims = [
    [FACT.corrected(game), 'draw'],
    [FACT.author('Swapped'), colleague.id],
  ];
  await send(colleague, 'correctMatch', correction, ...claims);

  const { id: final } = await holdNextStage(scene, teacher, [id]);
  const ladder = await open('ladder', { ends_at: world.time.dateIn(3600) });
  await send(teacher, 'startTournament', { id: ladder }, [FACT.started(ladder), true]);
  await askForSlip(scene, callerOf(colleague), id, leaver);
  await typeCode(scene, leaver);
  await previewList(scene);
  run.check('onGrades', await askForGrades(scene, ADMIN, id, school, { format: 'json' }));
  await client.ask(callerOf(teacher), 'getRoster', { id });
  await until(() => heard.onNews?.message.type === 'tournament.corrected');
  const players = { teacher, colleague, stranger, first, second, resting, leaver };
  return { ...players, swiss: id, game, final, ladder, heard: { ...heard } };
}
