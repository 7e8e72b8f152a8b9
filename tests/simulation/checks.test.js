// The checks can fail. Each test wrongs a real site, a reading of it or its model in one way.
import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';

import { until } from '../web/support/until.js';
import { CHECKS } from './checks/checks.js';
import { findFaults, verify } from './checks/inspection.js';
import { readSite } from './checks/reading.js';
import { ADMIN } from './client.js';
import { driveToTheEnd } from './crowd/ending.js';
import { setSuspended } from './crowd/moderators.js';
import { playOn } from './crowd/play.js';
import { recover, remove } from './crowd/players.js';
import { Scene } from './crowd/scene.js';
import { FACT } from './model/facts.js';
import { Random } from './random.js';
import { Run } from './run.js';
import { backUp, putBack } from './world/mishaps.js';
import { setClassScene } from './wrongs/class_scene.js';
import * as classes from './wrongs/classes.js';
import * as friends from './wrongs/friends.js';
import * as hosted from './wrongs/hosted.js';
import { setHostedScene } from './wrongs/hosted_scene.js';
import * as moderation from './wrongs/moderation.js';
import { setModerationScene } from './wrongs/moderation_scene.js';
import { callerOf, justNow, plainScene, pretend } from './wrongs/pretend.js';

const SEED = 1;

/** Plays one rated game of a round robin of three, to its end by resignation. */
async function setScene(run) {
  const { client, model } = run;
  const [organiser, ...entrants] = [...model.players.values()].slice(0, 4);
  const as = (id) => callerOf(model.players.get(id));
  const settings = { name: 'Cup', game: 'ultimate', format: 'round_robin', rated: true };
  const body = { ...settings, clock: { per_move_ms: 3_600_000 }, first_move_ms: 3_600_000 };
  const { id } = await client.read(as(organiser.id), 'createTournament', { body });
  Object.assign(model.tournaments.get(id), { organiser: organiser.id, settings: body });
  pretend(run, FACT.format(id), body.format);
  pretend(run, FACT.name(id), 'Cup');
  for (const entrant of entrants)
    await client.ask(
      as(entrant.id),
      'joinTournament',
      { id },
      { claims: [[FACT.entered(id, entrant.id), true]] },
    );
  await client.ask(ADMIN, 'startTournament', { id }, { claims: [[FACT.started(id), true]] });

  const [game] = await client.readAll(ADMIN, 'listMatches', { tournament: id });
  const [[loser], [winner]] = [game.player_ids.x, game.player_ids.o];
  const scene = new Scene(run, new Random(SEED));
  const latest = () => model.matches.get(game.id).view;
  while (latest().ply < 2) await playOn(scene, latest(), 1);
  await client.ask(
    as(loser),
    'resignMatch',
    { id: game.id },
    { claims: [[FACT.resigned(game.id, loser), true]] },
  );
  await until(async () => (await client.read(ADMIN, 'getTournament', { id })).round === 2);
  return { as, cup: id, game: game.id, loser, winner };
}

/** Gives the run, which must have no fault before `wrong` is called. */
function withScene(wrong, set = setScene) {
  const run = new Run(SEED, { keepGoing: true });
  return run.withSite(async () => {
    const scene = await set(run);
    await until(async () => !findFaults(run, await readSite(run)).length);
    assert.deepEqual([...run.faults.keys()], []);
    await wrong(run, scene);
  });
}

const assertFound = ({ faults }, kind) =>
  assert.ok(faults.has(kind), [...faults.values()].join('\n'));

/** By the kind of fault that each must bring. */
const WRONGS = {
  'a match is lost': ({ matches, game }) => matches.delete(game),
  'a move is not as acknowledged': ({ moves, game }) => moves.get(game).pop(),
  'a name is not as acknowledged': ({ run, loser }) => pretend(run, FACT.name(loser), 'Other'),
  'a block is not as acknowledged': ({ accounts, players }) =>
    accounts[0].blocks.push([...players.values()][1]),
  'a correction is not as acknowledged': ({ run, game }) => pretend(run, FACT.corrected(game), 'x'),
  'somebody who did not resign is said to have': ({ matches, game, players, winner }) =>
    (matches.get(game).resigned_by = players.get(winner).name),
  'a score disagrees with the games': ({ players, winner }) =>
    players.get(winner).scores.ultimate.won--,
  'a head-to-head disagrees with the games': ({ headToHeads }) => headToHeads[0].tally.drawn++,
  "a round_robin's standings disagree with its games": ({ tournaments, cup }) =>
    tournaments.get(cup).standings[0].points++,
  'the export and the match disagree': ({ records, game }) =>
    (records.get(game).result.winner = 'x'),
  'a copy lacks a match': ({ run, game }) => run.followers.copies[1].records.delete(game),
  'a copy has a match as it no longer is': ({ records, game }) =>
    (records.get(game).players.x = ['Other']),
  'an app lacks a match': ({ accounts, loser }) => {
    accounts.find(({ id }) => id === loser).app = {
      matches: new Map(),
      tournaments: new Map(),
      before: new Set(),
    };
  },
  'a begun, rated game ends by resignation and moves no rating': ({ matches, game }) =>
    (matches.get(game).rating_change = null),
  'a rating does not add up': ({ ratings }) => (ratings[0].points[0].rating += 5),
  'somebody is entered against their will': ({ run, cup, loser }) =>
    pretend(run, FACT.entered(cup, loser), false),
  'somebody is seated against their will': ({ matches, game }) =>
    (matches.get(game).tournament = null),
  'somebody who is suspended has a match on offer': ({ run, matches, game, loser }) => {
    matches.get(game).status = 'waiting';
    pretend(run, FACT.suspended(loser));
  },
  'a tournament shows a former name': ({ tournaments, cup }) =>
    (tournaments.get(cup).organiser = 'Other'),
  'a round begins before it was announced': ({ run, cup }) =>
    run.model.tournaments.get(cup).announced.set(2, run.world.time.dateIn(60)),
};

test('each wrong reading is noticed', async () => {
  const { faults } = await withScene(async (run, scene) => {
    const model = run.model.save();
    const reading = await readSite(run);
    for (const [kind, wrong] of Object.entries(WRONGS)) {
      const wronged = structuredClone(reading);
      wrong({ run, ...scene, ...wronged });
      assert.ok(
        findFaults(run, wronged).some((found) => found.kind === kind),
        kind,
      );
      run.model.load(model);
    }
  });
  assert.deepEqual([...faults.values()], []);
});

/** `names` are those of the scene's events. */
async function noticeEach({ WRONG_READINGS, WRONG_ANSWERS }, set, names) {
  const misjudged = [];
  const { faults } = await withScene(async (run, scene) => {
    const reading = { ...(await readSite(run)), stored: new Set() };
    const model = run.model.save();
    const has = (found, kind) => found.some((one) => one.kind === kind);
    for (const [kind, wrong] of Object.entries(WRONG_READINGS)) {
      const wronged = structuredClone(reading);
      const events = names.map((name) => [name, wronged.tournaments.get(scene[name])]);
      wrong({ run, ...scene, ...wronged, ...Object.fromEntries(events) });
      if (!has(findFaults(run, wronged), kind)) misjudged.push(kind);
      run.model.load(model);
    }
    for (const [kind, [name, wrong]] of Object.entries(WRONG_ANSWERS)) {
      const { headers: _, ...heard } = scene.heard[name];
      const copy = structuredClone(heard);
      const checkCopy = () =>
        CHECKS.flatMap((group) => [
          ...(group[copy.hook]?.(run, { ...copy, span: justNow() }) ?? []),
        ]);
      if (has(checkCopy(), kind)) misjudged.push(`${kind}, though nothing is wrong`);
      wrong(copy, { run, ...scene });
      if (!has(checkCopy(), kind)) misjudged.push(kind);
      run.model.load(model);
    }
  }, set);
  assert.deepEqual([...faults.values(), ...misjudged], []);
}

test('each wrong reading of a class is noticed, and each wrong answer about one', () =>
  noticeEach(classes, setClassScene, ['swiss', 'final', 'ladder']));

test('each wrong reading of a hosted event is noticed, and each wrong answer about one', () =>
  noticeEach(hosted, setHostedScene, ['contest']));

test('each wrong reading of an invitation or a push message is noticed, and each wrong answer about one or a puzzle', () =>
  noticeEach(friends, friends.setFriendsScene, []));

test('each wrong reading of what moderators have done is noticed, and each wrong answer about it', () =>
  noticeEach(moderation, setModerationScene, ['cup']));

test('each wrong answer is noticed, and reported with its requests', async () => {
  const run = await withScene(async (run, { as, loser, winner, game }) => {
    const { client, followers } = run;
    pretend(run, FACT.blocks(winner, loser));
    await client.wait(as(winner), 'watchMyMatches');
    pretend(run, FACT.suspended(winner));
    await readSite(run);
    const body = { game: 'ultimate', opponent: as(winner).name };
    await client.ask(as(loser), 'createMatch', { body });
    await until(() => run.faults.has('somebody who is suspended still hears, by watchMyMatches'));

    await client.ask(as(winner), 'getMe');
    await client.ask(as(loser), 'updateMe', { body: { name: 'Secret1x' } });
    followers.numbers.set('seq 1', 'another match');
    await client.ask(ADMIN, 'exportMatches');
    run.model.matches.get(game).firstHeard.set(1000, 0);
    await client.ask(ADMIN, 'getMatch', { id: game });
  });
  assertFound(run, 'createMatch invites across a block');
  assertFound(run, 'somebody who is suspended is served');
  assertFound(run, 'a label or an id leaks, by updateMe');
  assertFound(run, 'an answer shows a match as it no longer is');
  assertFound(run, 'a `seq` is given twice');
  const report = run.faults.get('a `seq` is given twice');
  assert.match(report, /\.\/run simulate 1\n/);
  assert.match(report, /POST \/v1\/matches\/\w+\/resign -> 200/);
  assert.doesNotMatch(report, /POST \/v1\/players/);
});

test('whoever is back after `morpion restore` is noticed', async () => {
  const bringBack = async (run) => {
    const { client, world } = run;
    const scene = plainScene(run);
    const [removed, suspended, signedOut] = scene.players;
    await backUp(run, scene.random);
    await remove(scene, removed, ADMIN);
    await setSuspended(scene, ADMIN, suspended, true);
    await recover(scene, signedOut);
    const restoreAndLook = async () => {
      await world.interrupt('stop', { meanwhile: () => putBack(run, run.backup, true) });
      for (const player of [removed, suspended, signedOut])
        await client.ask(callerOf(player), 'getMe');
    };
    await restoreAndLook();
    assert.deepEqual([...run.faults.values()], []);
    world.database.restoreByCommand = world.database.restore;
    await restoreAndLook();
  };
  const run = await withScene(bringBack, () => {});
  for (const why of ['removed', 'suspended', 'signed out'])
    assertFound(run, `somebody who is ${why} is served`);
});

test('an event that never ends, a database that does not verify and a crash are noticed', async () => {
  const run = await withScene(async (run) => {
    const { world } = run;
    world.passTime = async () => {};
    await driveToTheEnd(run, 200);

    const damaged = join(world.folder, 'damaged.db');
    await writeFile(damaged, 'not a database');
    await verify(run, damaged);

    world.servers[0].signal('SIGKILL');
  });
  assertFound(run, 'a match never ends');
  assertFound(run, '`verify` finds a mismatch');
  assertFound(run, 'the run cannot go on: the server ended with SIGKILL:');
});
