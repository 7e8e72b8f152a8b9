// The part of openapi_answers.test.js that is about hosted programs, and games that wait. Each story
// is given `ask` and `register`, and `call`, which gives the headers too.
import assert from 'node:assert/strict';

import { until } from '../support/until.js';

const SETTINGS = { name: 'Contest', game: 'ultimate', format: 'round_robin', clock: { per_move_ms: 600_000 } };
const FILE = { filename: 'bot.py', body: 'print("é")\n' };

/** The arguments with which the organiser and each entrant act in it. */
async function open({ ask, register }, settings, size) {
  const { token } = await register();
  const { id } = await ask('createTournament', 201, { token, body: { ...SETTINGS, ...settings } });
  const entrants = [];
  while (entrants.length < size) entrants.push({ id, token: (await register()).token });
  for (const entrant of entrants) await ask('joinTournament', 200, entrant);
  return [{ id, token }, ...entrants];
}

async function hostedEvent(client) {
  const { ask, call, register } = client;
  const [teacher, ada, bob] = await open(client, { hosted: true }, 2);
  const { token } = teacher;
  const first = await ask('handInProgram', 202, { ...ada, ...FILE, 'Idempotency-Key': 'first' });
  await ask('handInProgram', 'idempotency_mismatch', { ...ada, ...FILE, body: '1', 'Idempotency-Key': 'first' });
  const { name: player } = await ask('getMe', 200, { token: bob.token });
  await ask('handInProgram', 202, { ...teacher, ...FILE, player, protocol: 'codingame' });
  await ask('handInProgram', 'invalid_field', { ...ada, body: FILE.body });
  await ask('handInProgram', 'not_found', { id: ada.id, token: (await register()).token, ...FILE });
  const { headers } = await call('listPrograms', 200, { ...teacher, latest: true });
  await ask('listPrograms', 304, { ...teacher, latest: true, 'If-None-Match': headers.get('ETag') });
  assert.equal(await ask('getProgramFile', 200, { token, id: first.id }), FILE.body);
  await ask('getProgramFile', 'not_found', { token: bob.token, id: first.id });

  const body = { name: 'lab', jobs: 2, languages: ['python'], tournaments: [teacher.id] };
  await ask('createHost', 'invalid_field', { token: ada.token, body });
  const host = { token, id: (await ask('createHost', 201, { token, body })).id };
  const verdict = { status: 'ready', language: 'python', log: 'Built.' };
  for (const { id: program } of (await ask('takeTasks', 200, host)).items)
    await ask('reportTrial', 204, { ...host, program, body: verdict });
  assert.equal((await ask('getProgram', 200, { token: ada.token, id: first.id })).log, 'Built.');
  assert.equal((await ask('startTournament', 200, teacher)).waiting_for, 'host');
  await ask('handInProgram', 'submissions_closed', { ...ada, ...FILE });

  const nextGame = async () => {
    let task;
    await until(async () => ([task] = (await ask('takeTasks', 200, host)).items).length);
    return task.id;
  };
  const report = (match, expected, body) => ask('reportGame', expected, { ...host, match, body });
  const lost = await nextGame();
  await report(lost, 204, { ply: 0, failure: { cause: 'host' } });
  assert.equal((await ask('getMatch', 200, { id: lost })).aborted.reason, 'host_lost');
  const id = await nextGame();
  assert.equal((await ask('listHosts', 200, teacher)).items[0].busy, 1);
  for (const [operation, body] of Object.entries({ playMove: { move: 'e5' }, resignMatch: {}, negotiateDraw: { action: 'offer' } }))
    await ask(operation, 'hosted', { token: ada.token, id, body });
  const moves = [{ move: 'e5', think_ms: 7 }];
  await report(id, 'stale_ply', { ply: 1, moves });
  await report(id, 'illegal_move', { ply: 0, moves: [...moves, ...moves] });
  await report(id, 204, { ply: 0, moves, failure: { cause: 'crash', detail: 'It fell over.' }, logs: { o: 'Oops' } });
  assert.equal(await ask('getMatchLog', 200, { token, id, side: 'o' }), 'Oops');
  const [{ programs }] = await ask('exportMatches', 200, { tournament: teacher.id });
  assert.deepEqual(programs, { x: first.sha256, o: first.sha256 });
  await ask('deleteHost', 204, host);
  await ask('takeTasks', 'not_found', host);
}

async function gamesThatWait(client) {
  const { ask } = client;
  const [teacher] = await open(client, { games_at_once: 1 }, 4);
  assert.equal((await ask('startTournament', 200, teacher)).waiting_for, 'place');
  const [{ pairings }] = (await ask('listRounds', 200, teacher)).items;
  assert.deepEqual(pairings.map((pairing) => pairing.queue_position), [null, 1]);
}

export const HOSTING_STORIES = { 'a hosted tournament': hostedEvent, 'games that wait': gamesThatWait };
