// A hosted event on a real site, with one of everything that its checks look at.
import { until } from '../../web/support/until.js';
import { ADMIN } from '../client.js';
import { reportGame, reportTrial } from '../crowd/host_reports.js';
import { hostSteadily, startHost, takeTasks } from '../crowd/hosts.js';
import { LANGUAGES, handIn } from '../crowd/programs.js';
import { create } from '../crowd/tournaments.js';
import { FACT } from '../model/facts.js';
import { callerOf, listen, plainScene } from './pretend.js';

const SETTINGS = { name: 'Contest', format: 'round_robin', game: 'ultimate' };

/**
 * The `teacher`'s `contest` has been played to its end, one game at a time. Three entrants have two
 * ready versions each, and the one who is `absent` has none. The host `lost` its first game, and when
 * that was played again as `game`, o crashed after one move.
 */
export async function setHostedScene(run) {
  const { client, model } = run;
  const heard = listen(run);
  const scene = plainScene(run);
  const [teacher, stranger, absent, ...authors] = [...model.players.values()].slice(0, 6);
  const settings = { ...SETTINGS, clock: { per_move_ms: 60_000 }, hosted: true, games_at_once: 1 };
  const closing = { submissions_close_at: run.world.time.dateIn(3600) };
  const { id } = (await create(scene, teacher, { ...settings, ...closing })).body;
  for (const player of [absent, ...authors]) {
    const claims = [[FACT.entered(id, player.id), true]];
    await client.ask(callerOf(player), 'joinTournament', { id }, { claims });
  }
  for (const player of [...authors, ...authors]) await handIn(scene, id, player);
  const languages = Object.values(LANGUAGES);
  const host = await startHost(scene, callerOf(teacher), { jobs: 6, languages });
  await takeTasks(scene, host);
  for (const task of host.tasks) await reportTrial(scene, host, task);
  await client.ask(ADMIN, 'startTournament', { id }, { claims: [[FACT.started(id), true]] });

  async function play(course) {
    await until(async () => (await takeTasks(scene, host)) && host.tasks.length);
    const [task] = host.tasks;
    Object.assign(model.hostedGames.get(task.id), course, { isOver: true });
    await reportGame(scene, host, task);
    return task;
  }
  const lost = await play({ failure: { cause: 'host' } });
  const game = await play({ moves: [{ move: 'e5', think_ms: 3 }], failure: { cause: 'crash' } });
  const owner = callerOf(model.players.get(game.o.program.player_id));
  await client.read(owner, 'getProgramFile', { id: game.o.program.id });
  await client.read(owner, 'getProgram', { id: game.o.program.id });
  await client.read(owner, 'getMatchLog', { id: game.id });
  await client.read(callerOf(teacher), 'listHosts', { id });
  const heardSoFar = { ...heard };

  await until(async () => {
    await hostSteadily(scene, 10);
    return (await client.read(ADMIN, 'getTournament', { id })).status === 'finished';
  });
  // The host's record has moved on since, and its lease runs out as the test goes on.
  heardSoFar.onTasks.host = { ...host, renewedMs: Infinity };
  return { teacher, stranger, absent, contest: id, lost: lost.id, game: game.id, heard: heardSoFar };
}
