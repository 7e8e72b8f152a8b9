// A database that a release wrote opens whole: it gives the same answers, plays on and verifies.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { releases } from '../support/releases.js';
import { BINARY, startServer } from '../support/server.js';
import { ask, awaitMatch, playOn, send } from './client.js';
import { carryOnContestsAndApps, checkWebhooks } from './contests.js';
import { KINDS, psql } from './databases.js';

const ADMIN_TOKEN = 'an-admin-token-for-tests';
const SHEET = '/v1/export?format=csv';
const HOUR_S = 3600;
const UNWATCHED_LIFE_MS = 60_000;
const TAKE_WRITE_LOCK = "SELECT pg_advisory_xact_lock('site'::regclass::oid::integer, 1)";
const morpion = (...words) => execFileSync(BINARY, words, { encoding: 'utf8', stdio: 'pipe' });

/** Serves the recorded site on the day on which it was recorded. */
async function reopen(t, release, kind) {
  const { file, create, load } = KINDS[kind];
  const facts = release.read(`${kind}.json`);
  const scratch = mkdtempSync(join(tmpdir(), 'morpion-'));
  const [database, controls] = [create(scratch), join(scratch, 'controls')];
  load(database, release.path(file));
  const shift = BigInt64Array.of(BigInt(Math.ceil((facts.recordedAt - Date.now()) / 1000)), 0n);
  writeFileSync(controls, shift);
  const library = join(dirname(BINARY), 'tests/support/libtime_shift.so');
  const environment = { LD_PRELOAD: library, SHIM_CONTROLS_FILE: controls };
  const server = await startServer({ database, environment, flags: ['--admin-token', ADMIN_TOKEN] });
  t.after(() => server.close().finally(() => rmSync(scratch, { recursive: true })));

  function passTime(seconds) {
    shift.set(shift.map((value) => value + BigInt(seconds)));
    if (kind === 'sqlite') return writeFileSync(controls, shift, { flag: 'r+' });
    // Both under the lock, since a date that gains on the play clock is an outage.
    writeFileSync(`${controls}.next`, shift);
    const steps = [
      `BEGIN; ${TAKE_WRITE_LOCK}`,
      `\\! dd if='${controls}.next' of='${controls}' conv=notrunc status=none`,
      `UPDATE site SET play_clock_ms = play_clock_ms + ${seconds * 1000}; COMMIT`,
    ];
    psql(database, ...steps.map((step) => `--command=${step}`));
  }
  const as = (name, request, body, key) =>
    ask(server, request, { token: facts.tokens[name], body, key });
  return { ...facts, server, scratch, passTime, as };
}

/** Version 0.1.0 has neither contests nor webhooks. */
const hasContests = ({ tournaments }) => 'ladder' in tournaments;

const isFromMatchmaking = ({ created_at, expires_at }) =>
  Date.parse(expires_at) - Date.parse(created_at) === UNWATCHED_LIFE_MS;

/** A restart cuts the watchers of such a match off, and so gives it its minute again. */
function assertRenewed(now, { expires_at, ...rest }, place) {
  const gainMs = Date.parse(now.expires_at) - Date.parse(expires_at);
  assert.ok(gainMs >= 0 && gainMs < UNWATCHED_LIFE_MS, `${place}.expires_at moved by ${gainMs} ms`);
  assertSame(now, rest, place);
}

/** New fields and columns are allowed, and a running clock runs on. */
function assertSame(now, then, place) {
  if (/\.clock\.[xo]_ms$/.test(place)) {
    assert.ok(Math.abs(now - then) < 60_000, `${place} is ${now}, not ${then}`);
  } else if (place.endsWith('.deadline_at') && then) {
    assertSame(Date.parse(now), Date.parse(then), `${place}.clock.x_ms`);
  } else if (place.endsWith('format=csv')) {
    const bare = then.replace(/(?<=,)'(?=[1-9]\d*(,|\r))/g, ''); // whole numbers had an apostrophe
    const [rows, known] = [now, bare].map((text) => text.split('\r\n'));
    const isKept = (row, index) => `${row},`.startsWith(`${known[index]},`);
    assert.deepEqual(
      rows.map((row, index) => (isKept(row, index) ? known[index] : row)),
      known,
    );
  } else if (typeof then === 'object' && then !== null) {
    assert.ok(now, `${place} is missing`);
    if (isFromMatchmaking(then)) return assertRenewed(now, then, place);
    if (Array.isArray(then)) assert.equal(now.length, then.length, `${place}.length`);
    for (const [key, value] of Object.entries(then)) assertSame(now[key], value, `${place}.${key}`);
  } else {
    assert.equal(now, then, `${place} is ${now}, not ${then}`);
  }
}

const isLadder = ({ format }) => format === 'ladder';

const tallyOf = (winner, side) => (winner === null ? 'drawn' : winner === side ? 'won' : 'lost');

/** The scores of version 0.2.0 kept a corrected match's own result. */
function followCorrections(answers) {
  const isLeftOut = (record) => record.correction && !('final_winner' in record);
  for (const { game, players, result, correction } of answers['/v1/export'].filter(isLeftOut)) {
    for (const [side, [name]] of Object.entries(players)) {
      const leaders = answers[`/v1/leaderboard?game=${game}`].items;
      const profile = answers[`/v1/players/${name}`];
      for (const score of [profile.scores[game], ...leaders.filter((row) => row.name === name)]) {
        score[tallyOf(result.winner, side)]--;
        score[tallyOf(correction.winner, side)]++;
      }
    }
  }
}

/** Until version 0.3.0, a round that was cancelled before any result showed as played. */
function voidCancelledRounds(answers) {
  for (const { id, status } of answers['/v1/tournaments'].items) {
    const rows = answers[`/v1/tournaments/${id}/standings`].items;
    if (status !== 'cancelled' || rows.some(({ played }) => played)) continue;
    for (const round of rows.flatMap(({ rounds }) => rounds)) round.kind = 'cancelled';
  }
}

/** Until version 0.3.0, a ladder's entrant without a game had the rating of a newcomer. */
function clearUnearnedRatings(answers) {
  const rows = Object.entries(answers)
    .filter(([path]) => path.endsWith('/standings'))
    .flatMap(([, { items }]) => items);
  for (const row of rows.filter(({ played, rating }) => rating === 1500 && !played))
    Object.assign(row, { rating: null, rating_deviation: null });
}

/** Until version 0.3.0, anybody could read an abort's note and a resignation's detail. They are kept. */
async function withdrawNotes(server, answers) {
  const shown = Object.values(answers).flatMap((answer) => answer.items ?? answer);
  for (const [part, member] of [
    ['aborted', 'note'],
    ['result', 'detail'],
  ]) {
    for (const match of shown.filter((one) => one[part]?.[member])) {
      const kept = await ask(server, `/v1/matches/${match.id}`, { token: ADMIN_TOKEN });
      assert.equal(kept[part][member], match[part][member]);
      answers[SHEET] = answers[SHEET].replace(`,${match[part][member]},`, ',,');
      match[part][member] = null;
    }
  }
}

async function assertSameAnswers({ server, as, answers, ownAnswers = [] }) {
  clearUnearnedRatings(answers);
  followCorrections(answers);
  voidCancelledRounds(answers);
  await withdrawNotes(server, answers);
  for (const [path, then] of Object.entries(answers)) {
    const now = await ask(server, path);
    // Version 0.2.0 left its ladders out of this list.
    if (path === '/v1/tournaments' && !then.items.some(isLadder))
      now.items = now.items.filter((item) => !isLadder(item));
    assertSame(now, then, path);
  }
  for (const { name, path, answer } of ownAnswers) assertSame(await as(name, path), answer, path);
}

async function finishTournament({ server, tokens, tournaments }, label) {
  const id = tournaments[label];
  for (let tries = 0; (await ask(server, `/v1/tournaments/${id}`)).status !== 'finished'; tries++) {
    assert.ok(tries < 500, `the ${label} tournament does not finish`);
    const { items } = await ask(server, `/v1/matches?status=active&tournament=${id}`);
    for (const match of items) await playOn(server, match.id, tokens);
    await sleep(items.length ? 0 : 50);
  }
}

async function checkAccounts({ server, as, tokens, passwords, ...site }) {
  const statusOf = async (request, options) => (await send(server, request, options)).status;
  for (const name of Object.keys(tokens)) {
    assert.equal((await as(name, '/v1/me')).name, name);
    await as(name, 'PATCH /v1/me', { name });
  }
  for (const [name, password] of Object.entries(passwords)) {
    await as('', 'POST /v1/tokens', { name, password });
  }
  for (const [name, form] of [
    ['ada', 'NFD'],
    ['bob', 'NFC'],
  ]) {
    await as('', 'POST /v1/tokens', { name, password: passwords[name].normalize(form) });
  }
  assert.equal(await statusOf('/v1/me', { token: site.endedToken }), 401);
  assert.equal((await as('ada', 'POST /v1/tokens', {}, 'device')).token, site.keyedToken);
  await as('ada', 'PATCH /v1/me', { name: 'ADA' });
  assert.equal((await ask(server, '/v1/players/O’Brien')).name, "O'Brien");
  assert.equal(await statusOf('POST /v1/players', { body: { name: 'Bepa' } }), 409);

  const stream = `/v1/me/events?access_token=${site.eventsToken}`;
  await ask(server, 'DELETE /v1/tokens/current', { token: site.keyedToken });
  assert.equal(await statusOf(stream), 200);
  await as('ada', 'DELETE /v1/tokens/current');
  assert.equal(await statusOf(stream), 401);
}

async function playEverythingOn(site) {
  const { server, as, tokens, matches, tournaments } = site;
  const act = (name, label, action, body) =>
    as(name, `POST /v1/matches/${matches[label]}/${action}`, body);
  assert.equal((await as('bob', 'POST /v1/matchmaking', { game: 'ultimate' })).id, matches.pooled);
  assert.equal(
    (await as('bob', 'POST /v1/matches', { game: 'ultimate' }, 'once')).id,
    matches.keyed,
  );
  assert.equal((await act('ada', 'resigned', 'rematch')).id, matches.rematch);
  assert.equal(
    (await act('bob', 'offered', 'draw', { action: 'accept' })).result.reason,
    'agreement',
  );
  await act('Zoé', 'invitation', 'join');
  for (const label of [
    'untimed',
    'timed',
    'thinking',
    'teams',
    'invitation',
    'rematch',
    'pooled',
  ]) {
    assert.equal((await playOn(server, matches[label], tokens)).status, 'finished', label);
  }
  await as('Zoé', `POST /v1/tournaments/${tournaments.open}/join`);
  await as('ada', `POST /v1/tournaments/${tournaments.open}/start`);
  for (const label of ['open', 'running']) await finishTournament(site, label);

  // The stored timers: a pause between rounds, a flag and an expiry.
  site.passTime(25 * HOUR_S);
  const ended = (label) =>
    awaitMatch(server, matches[label], ({ status }) => ['finished', 'aborted'].includes(status));
  assert.equal((await ended('doomed')).result.reason, 'timeout');
  assert.equal((await ended('keyed')).status, 'aborted');
  await finishTournament(site, 'paused');
}

/** Whatever rule a match was rated by, its refund undoes it. */
async function annulRatedMatches({ server }) {
  for (const { id } of await ask(server, '/v1/export?rated=true'))
    await ask(server, `POST /v1/matches/${id}/annul`, { token: ADMIN_TOKEN });
  const { items } = await ask(server, '/v1/leaderboard?game=ultimate');
  assert.deepEqual(new Set(items.map(({ rating }) => rating)), new Set([1500]));
}

test('a release is recorded', () => assert.ok(releases.length));

for (const release of releases) {
  test(`${release.name}: its site has rows in every table`, () => {
    const dump = readFileSync(release.path(KINDS.postgresql.file), 'utf8');
    assert.match(dump, /^COPY public.matches /m);
    assert.deepEqual(dump.match(/^COPY .*\n\\\.$/gm), null);
  });

  for (const [kind, other] of [
    ['sqlite', 'postgresql'],
    ['postgresql', 'sqlite'],
  ]) {
    test(`${release.name} on ${kind}: the same answers, and a sound copy`, async (t) => {
      const site = await reopen(t, release, kind);
      const { server, scratch } = site;
      await assertSameAnswers(site);
      if (hasContests(site)) await checkWebhooks(site);
      await server.stop();
      const copy = KINDS[other].create(scratch);
      morpion('copy', '--db', server.database, '--to', copy);
      assert.equal(morpion('verify', '--db', copy), morpion('verify', '--db', server.database));
    });

    test(`${release.name} on ${kind}: its accounts work`, async (t) => {
      await checkAccounts(await reopen(t, release, kind));
    });

    test(`${release.name} on ${kind}: it plays on, and verifies`, async (t) => {
      const site = await reopen(t, release, kind);
      await playEverythingOn(site);
      if (hasContests(site)) await carryOnContestsAndApps(site);
      await annulRatedMatches(site);
      assert.match(morpion('verify', '--db', site.server.database), /^ok/);
    });
  }
}

test('a changed answer is caught', () => {
  const then = { items: [{ ply: 3, clock: { x_ms: 600_000 } }] };
  assertSame({ items: [{ ply: 3, clock: { x_ms: 599_000 }, extra: 1 }] }, then, '');
  for (const items of [
    [],
    [{ ply: 4, clock: { x_ms: 600_000 } }],
    [{ ply: 3, clock: { x_ms: 0 } }],
  ]) {
    assert.throws(() => assertSame({ items }, then, ''), assert.AssertionError);
  }
  assert.throws(() => assertSame('a,c\r\n', 'a,b\r\n', 'format=csv'), assert.AssertionError);
});

test('only a match from matchmaking may expire later, and none sooner', () => {
  const living = (ms) => ({ created_at: new Date(0).toJSON(), expires_at: new Date(ms).toJSON() });
  assertSame(living(61_000), living(60_000), '');
  for (const [now, then] of [
    [59_000, 60_000],
    [120_000, 60_000],
    [86_401_000, 86_400_000],
  ]) {
    assert.throws(() => assertSame(living(now), living(then), ''), assert.AssertionError);
  }
});
