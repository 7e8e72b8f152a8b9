// Programs written against the latest release keep working. That today's answers fit its
// description is checked on every call of openapi_answers.test.js.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

import { latest as release } from '../support/releases.js';
import { BINARY, startServer } from '../support/server.js';
import { ask, awaitMatch } from './client.js';
import { FLAGS, sendDescribedRequests } from './requests.js';
import { readSurface } from './surface.js';

const SOURCE = fileURLToPath(new URL('../../..', import.meta.url));

function startBot(t, file, server, token) {
  const environment = { ...process.env, no_proxy: '127.0.0.1' };
  const bot = spawn(file, [server.url, token], { env: environment, detached: true });
  t.after(() => process.kill(-bot.pid));
  let log = '';
  bot.stderr.on('data', (text) => (log += text));
  return () => log;
}

test(`${release.name}: every request that it describes is still taken`, async (t) => {
  const server = await startServer({ flags: FLAGS });
  t.after(() => server.close());
  const [then, now] = [
    release.read('requests.json'),
    await sendDescribedRequests(server, release.api),
  ];
  assert.deepEqual(Object.keys(now), Object.keys(then));
  for (const [label, outcome] of Object.entries(then)) {
    const isAllowedNow = typeof outcome === 'string' && typeof now[label] === 'number';
    assert.ok(now[label] === outcome || isAllowedNow, `${label}: ${now[label]}, not ${outcome}`);
  }
});

test(`${release.name}: its example bots play both games`, async (t) => {
  const server = await startServer({ rateLimit: true });
  t.after(() => server.close());
  const [ada, zoe] = [
    await ask(server, 'POST /v1/players'),
    await ask(server, 'POST /v1/players', { body: { name: 'Zoé 2' } }),
  ];
  const ids = [];
  for (const [host, guest, settings] of [
    [ada, zoe, { game: 'ultimate' }],
    [zoe, ada, { game: 'tempest', options: { max_plies: 24 } }],
  ]) {
    const body = { ...settings, opponent: guest.name };
    ids.push((await ask(server, 'POST /v1/matches', { token: host.token, body })).id);
  }
  const logs = [
    startBot(t, release.path('bot.sh'), server, ada.token),
    startBot(t, release.path('bot.py'), server, zoe.token),
  ];
  for (const id of ids) await awaitMatch(server, id, (match) => match.status === 'finished');
  for (const log of logs) assert.doesNotMatch(log(), /"code"/);
});

test(`${release.name}: its outsider.c runs, and each function keeps its type`, (t) => {
  const scratch = mkdtempSync(join(tmpdir(), 'morpion-'));
  t.after(() => rmSync(scratch, { recursive: true }));
  const program = join(scratch, 'outsider');
  const sources = ['outsider.c', 'functions.c'].map(release.path);
  const library = join(dirname(BINARY), 'rules/libmorpion_rules.a');
  execFileSync('cc', [
    '-Wall',
    '-Werror',
    '-I',
    SOURCE,
    ...sources,
    library,
    '-lm',
    '-o',
    program,
  ]);
  assert.equal(execFileSync(program, { encoding: 'utf8' }), 'ultimate: over\ntempest: over\n');
});

test(`${release.name}: its flags, public names and migrations are all still there`, () => {
  const now = readSurface(SOURCE, BINARY);
  for (const [kind, entries] of Object.entries(release.read('surface.json'))) {
    assert.ok(entries.length, `no ${kind} were recorded`);
    assert.deepEqual(
      entries.filter((entry) => !now[kind].includes(entry)),
      [],
      kind,
    );
  }
});
