// Drives the real server through every operation. `call` checks each answer against the
// description, and the last test checks that nothing described was left out.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';

import { CLASS_STORIES } from './answers/classes.js';
import { HOSTING_STORIES } from './answers/hosting.js';
import { INVITING_STORIES } from './answers/inviting.js';
import { MODERATING_STORIES } from './answers/moderating.js';
import { call, seen } from './support/checked_client.js';
import { DESCRIPTION_FILE, description, operations, resolve } from './support/schemas.js';
import { BINARY, startServer } from './support/server.js';

const ADMIN = 'an-admin-token-for-tests';
const CLOCK = { initial_ms: 600_000, increment_ms: 1000 };
let server;

const HAS_WEBHOOKS = operations.has('createWebhook');
const PUSH_FLAGS = ['--public-url', 'https://games.example', '--push-allow', '127.0.0.1'];
const FLAGS = ['--admin-token', ADMIN, ...PUSH_FLAGS, ...(HAS_WEBHOOKS ? ['--webhook-allow', '127.0.0.1'] : [])];

before(async () => (server = await startServer({ flags: FLAGS })));
after(() => server.close());

const ask = async (id, expected, values) => (await call(server, id, expected, values)).body;
const register = (body) => ask('register', 201, { body });

/** An active match, and the arguments with which each side acts in it. */
async function startMatch(settings = { game: 'ultimate' }) {
  const [first, second] = [await register(), await register()];
  const body = { ...settings, side: 'x' };
  const { id } = await ask('createMatch', 201, { token: first.token, body });
  const [x, o] = [first, second].map(({ token }) => ({ id, token }));
  return { id, x, o, match: await ask('joinMatch', 200, o) };
}

/** Asks for a match as JSON and as text, for requests that may be repeated. */
async function inBothFormats(id, expected, values) {
  const match = await ask(id, expected, values);
  await ask(id, expected, { ...values, format: 'text' });
  return match;
}

test('players and tokens', async () => {
  const body = { name: 'Zoé', password: 'secret' };
  const { token, name } = await register({ ...body, bot: true });
  await ask('register', 'name_taken', { body });
  await ask('getMe', 200, { token });
  await ask('getPlayer', 200, { name });
  await ask('getVersus', 200, { name, other: (await register()).name, game: 'tempest' });
  await ask('updateMe', 'forbidden', { token, body: { password: 'a', current_password: 'b' } });
  await ask('updateMe', 'name_taken', { token: (await register()).token, body: { name } });
  await ask('updateMe', 200, { token, body: { name: 'ZOÉ' } });
  await ask('createToken', 'unauthorized', { body: { name, password: 'wrong' } });
  await ask('deleteToken', 204, { token: (await ask('createToken', 201, { body })).token });
  await ask('recoverPlayer', 'forbidden', { name, token });
  await ask('recoverPlayer', 201, { name, token: ADMIN });
  await ask('deletePlayer', 'forbidden', { name: 'computer-1', token: ADMIN });
  await ask('deletePlayer', 204, { name, token: ADMIN });
  await ask('deleteMe', 204, { token: (await register()).token });
});

test('games without a match', async () => {
  const { token } = await register();
  const { next_cursor: cursor } = await ask('listGames', 200, { limit: 1 });
  await ask('listGames', 200, { cursor });
  for (const game of ['ultimate', 'tempest']) {
    for (const id of ['replay', 'analyse']) {
      await ask(id, 200, { game, token, body: { moves: ['a1'] } });
      await ask(id, 'illegal_move', { game, token, body: { moves: ['a1', 'a1'] } });
    }
  }
});

for (const game of ['ultimate', 'tempest']) {
  test(`a whole rated match of ${game}, with its stream and its history`, async () => {
    const options = game === 'tempest' ? { max_plies: 60 } : { tiebreak: 'most_boards' };
    const { id, x, o, ...start } = await startMatch({ game, options, clock: CLOCK, rated: true });
    const events = await ask('watchMatch', 200, { id });
    let { match } = start;
    while (match.status === 'active') {
      const { ply, legal_moves: moves, turn } = match;
      const body = { ply, move: moves[(ply * 7) % moves.length] };
      match = await ask('playMove', 200, { ...{ x, o }[turn], body });
    }
    let last;
    for await (const event of events) last = event;
    assert.equal(last.data.status, 'finished');
    await ask('watchMatch', 204, { id, 'Last-Event-ID': last.id });
    await ask('getMatch', 200, { id, ply: 1 });
    await ask('listMoves', 200, { id });
    const { items: leaders } = await ask('getLeaderboard', 200, { game });
    assert.equal(leaders.length, 2);
    assert.deepEqual(await ask('getRank', 200, { game, name: leaders[1].name }), { rank: 2, out_of: 2 });
    const [record] = await ask('exportMatches', 200, { game, rated: true });
    await ask('exportMatches', 200, { game, rows: 'moves' });
    await ask('exportMatches', 200, { format: 'csv', delimiter: 'semicolon' });
    const body = { options: record.options, moves: record.moves };
    await ask('replay', 200, { game, body });
    await ask('analyse', 200, { game, body, token: x.token });
  });
}

test('puzzles', async () => {
  const game = 'ultimate';
  await ask('getDailyPuzzle', 200, { game });
  const { id } = await ask('getNextPuzzle', 200, { game, plies: 3 });
  await ask('getPuzzle', 200, { id });
  const { moves: [first, , last] } = await ask('getPuzzleSolution', 200, { id });
  for (const moves of [[first], [first, last]]) await ask('attemptPuzzle', 200, { id, body: { moves } });
  await ask('attemptPuzzle', 'illegal_move', { id, body: { moves: [first, first] } });
});

test('making and joining matches', async () => {
  const [{ token }, guest, stranger] = [await register(), await register(), await register()];
  const body = { game: 'tempest', opponent: guest.name };
  const keyed = { token, 'Idempotency-Key': 'one' };
  const { id } = await inBothFormats('createMatch', 201, { ...keyed, body });
  await ask('createMatch', 'idempotency_mismatch', { ...keyed, body: { game: 'ultimate' } });
  await ask('createMatch', 201, { token, body: { game: 'ultimate', computer: 1, team_size: 2 } });
  await ask('playMove', 'not_started', { id, token, body: { move: 'a1' } });
  await ask('joinMatch', 'not_invited', { id, token: stranger.token });
  await inBothFormats('joinMatch', 200, { id, token: guest.token });
  await ask('joinMatch', 'match_full', { id, token: stranger.token });
  await ask('abortMatch', 'not_a_player', { id, token: stranger.token });
  await ask('leaveMatch', 'already_started', { id, token });
  await ask('leaveMatch', 'not_a_player', { id, token: stranger.token });
  await inBothFormats('abortMatch', 200, { id, token, body: { note: 'Another time.' } });
  await ask('leaveMatch', 'match_over', { id, token: guest.token });
  const open = await ask('createMatch', 201, { token, body: { game: 'tempest' } });
  await inBothFormats('leaveMatch', 200, { id: open.id, token });
  await ask('joinMatch', 'match_over', { id, token: stranger.token });

  await ask('findMatch', 201, { token, body: { game: 'tempest' }, format: 'text' });
  await ask('findMatch', 201, { token, body: { game: 'ultimate' } });
  await inBothFormats('findMatch', 200, { token, body: { game: 'ultimate' } });
  assert.ok((await ask('listMatches', 200, { limit: 3, since: '2020-01-01' })).next_cursor);
});

test('moves, draws, resignations and rematches', async () => {
  const { id, x, o } = await startMatch();
  await ask('playMove', 'not_your_turn', { ...o, body: { move: 'e5' } });
  await ask('playMove', 'illegal_move', { ...x, body: { move: 'z9' } });
  await inBothFormats('playMove', 200, { ...x, body: { move: 'e5', ply: 0 } });
  await ask('playMove', 'stale_ply', { ...o, body: { move: 'd4', ply: 0 } });
  await ask('playMove', 200, { ...o, body: { move: 'd4' } });
  await ask('listMoves', 200, { id });
  await ask('abortMatch', 'already_started', x);
  await ask('negotiateDraw', 'no_draw_offer', { ...x, body: { action: 'accept' } });
  await inBothFormats('negotiateDraw', 200, { ...x, body: { action: 'offer' } });
  await ask('requestRematch', 'match_not_over', x);
  await ask('reviewMatch', 'match_not_over', x);
  await inBothFormats('resignMatch', 200, { ...x, body: { cause: 'crash' } });
  await ask('createMatch', 'illegal_move', { token: x.token, body: { game: 'ultimate', opening: ['z'] } });
  const [ended] = (await ask('listMatches', 200, { order: 'finished', limit: 1 })).items;
  assert.equal(ended.id, id);
  await ask('listMatches', 200, { order: 'finished', game: 'tempest' });
  await ask('reviewMatch', 202, x);
  const headers = { Authorization: `Bearer ${x.token}` };
  while ((await fetch(`${server.url}/v1/matches/${id}/review`, { headers })).status === 202);
  await ask('reviewMatch', 200, x);
  await ask('resignMatch', 'match_over', o);
  await inBothFormats('requestRematch', 201, { ...x, 'Idempotency-Key': 'again' });
  await inBothFormats('requestRematch', 200, o);
});

test('waiting', async () => {
  const { id, x, o, match } = await startMatch({
    game: 'tempest',
    clock: { per_move_ms: 600_000 },
  });
  await inBothFormats('awaitTurn', 200, { token: x.token });
  await ask('awaitTurn', 204, { token: o.token, timeout_s: 0 });
  await inBothFormats('getMatch', 200, { id, after: match.version, timeout_s: 0 });
  const { headers } = await call(server, 'getMatch', 200, { id });
  await ask('getMatch', 304, { id, 'If-None-Match': headers.get('ETag') });

  const { token } = await register();
  const reader = await ask('createToken', 201, { token, body: { scope: 'events' } });
  await ask('getMe', 'forbidden', { token: reader.token });
  const events = await ask('watchMyMatches', 200, { access_token: reader.token });
  assert.equal((await events.next()).value.event, 'ping');
  await ask('createMatch', 201, { token, body: { game: 'ultimate' } });
  assert.equal((await events.next()).value.event, 'match');
  await events.return();
});

for (const format of ['swiss', 'round_robin', 'knockout']) {
  test(`a tournament: ${format}`, async () => {
    const [{ token }, stranger] = [await register(), await register()];
    const entrants = [await register(), await register(), await register()];
    const body = { name: 'Cup', game: 'tempest', format, clock: CLOCK, round_delay_ms: 600_000 };
    if (format === 'swiss') body.rounds = 2;
    const { id } = await ask('createTournament', 201, { token, body });
    const [organiser, outsider] = [
      { id, token },
      { id, token: stranger.token },
    ];
    await ask('startTournament', 'too_few_players', organiser);
    const invited = entrants.map(({ name }) => name);
    await ask('updateTournament', 200, { ...organiser, body: { invited } });
    await ask('joinTournament', 'not_invited', outsider);
    assert.equal((await ask('getEntry', 200, outsider)).refusal, 'not_invited');
    await ask('withdrawFromTournament', 'not_a_player', outsider);
    for (const entrant of entrants) await ask('joinTournament', 200, { id, token: entrant.token });
    await ask('startTournament', 'not_the_organiser', outsider);
    await ask('startTournament', 200, organiser);
    await ask('startTournament', 'already_started', organiser);

    const [match] = (await ask('listRounds', 200, { id })).items[0].pairings[0].matches;
    const verdict = { id: match, body: { winner: 'x' } };
    await ask('adjudicateMatch', 'not_the_organiser', { ...verdict, token: stranger.token });
    await inBothFormats('adjudicateMatch', 200, { ...verdict, token });
    await ask('adjudicateMatch', 'match_over', { id: match, token, body: { winner: null } });
    assert.equal((await ask('exportMatches', 200, { tournament: id })).length, 1);
    await ask('withdrawFromTournament', 200, { ...organiser, body: { player: invited[0] } });
    await ask('getStandings', 200, { id });
    await ask('getStandings', 200, { id, format: 'csv' });
    await ask('getStandings', 200, { id, limit: 1, detail: false });
    await ask('listRounds', 200, { id, round: 1 });
    await ask('getTournament', 200, { id });
    for (const operation of ['getTournament', 'listRounds', 'getStandings']) {
      await ask(operation, 304, { id, 'If-None-Match': '*' });
    }
    await ask('cancelTournament', 200, organiser);
    await ask('joinTournament', 'tournament_over', outsider);
    await ask('listTournaments', 200, { status: 'cancelled' });
  });
}

test('a full tournament', async () => {
  const { token } = await register();
  const body = { name: 'Full', game: 'ultimate', format: 'round_robin', clock: CLOCK };
  const { id, max_entrants: length } = await ask('createTournament', 201, { token, body });
  const enter = async () => ask('joinTournament', 200, { id, token: (await register()).token });
  await Promise.all(Array.from({ length }, enter));
  await ask('joinTournament', 'tournament_full', { id, token, body: { computer: 1 } });
});

test('a contest', async () => {
  const { token, name } = await register();
  await ask('updatePlayer', 200, { token: ADMIN, name, body: { may_enrol: true } });
  const settings = { name: 'Class', game: 'ultimate', format: 'swiss', rounds: 2, clock: CLOCK };
  const mine = { token, id: (await ask('createTournament', 201, { token, body: settings })).id };
  const body = { rows: ['Ada', 'Bob', 'Cy'].map((label) => ({ name: label })) };
  const { items } = await ask('sendRoster', 200, { ...mine, body });
  await ask('sendRoster', 200, { ...mine, body, format: 'csv' });
  await ask('sendRoster', 'invalid_field', { ...mine, body: 'Name\nLi\nLi' });
  await ask('pauseTournament', 'not_started', mine);
  for (const action of ['start', 'pause', 'resume']) await ask(`${action}Tournament`, 200, mine);
  const events = await ask('watchTournament', 200, { id: mine.id, boards: 1 });
  const [{ id }] = (await events.next()).value.data.items;
  assert.equal((await events.next()).value.event, 'tournament');
  await events.return();
  await ask('adjudicateMatch', 200, { token, id, body: { winner: 'x' } });
  await inBothFormats('correctMatch', 200, { token, id, body: { winner: null, note: 'Swapped' } });
  const [{ player, token: cheat }] = items;
  await ask('withdrawFromTournament', 200, { ...mine, body: { player, disqualify: true } });
  await ask('joinTournament', 'disqualified', { id: mine.id, token: cheat });
  await ask('getStandings', 200, mine);
  await ask('reinstateEntrant', 200, { ...mine, body: { player } });
  await ask('eraseRoster', 204, mine);
  const ends_at = new Date(Date.now() + 60_000).toISOString();
  const ladder = { ...settings, format: 'ladder', rounds: undefined, ends_at };
  const { id: ladderId } = await ask('createTournament', 201, { token, body: ladder });
  await ask('joinTournament', 200, { token, id: ladderId, body: { player } });
  await ask('getStandings', 200, { id: ladderId });
  await ask('listTournaments', 200, { format: 'any' });
});

const STORIES = { ...CLASS_STORIES, ...HOSTING_STORIES, ...INVITING_STORIES, ...MODERATING_STORIES };
for (const [name, story] of Object.entries(STORIES))
  test(name, () => story({ ask, register, admin: ADMIN, call: (...words) => call(server, ...words) }));

test('what a sleeping client needs', async () => {
  const { id, x, o } = await startMatch({ game: 'ultimate', rated: true });
  const { token } = x;
  const [{ name }, other] = [await ask('getMe', 200, { token }), await register()];
  const { next_cursor: cursor } = await ask('sync', 200, { token });
  await ask('playMove', 200, { ...x, body: { move: 'e5' } });
  await ask('playMove', 200, { ...o, body: { move: 'd4' } });
  await ask('analyse', 'in_play', { game: 'ultimate', token, body: { moves: ['e5', 'd4'] } });
  await ask('resignMatch', 200, o);
  await ask('sync', 200, { token, cursor });
  await ask('exportMatches', 200, { changed_after: 0 });
  await ask('block', 204, { token, name: other.name });
  const game = 'ultimate';
  const lists = {
    listMatches: { player: name, order: 'finished' }, listMoves: { id, include: 'state' }, listGames: {}, listTournaments: { player: name },
    getLeaderboard: { game }, listPlayers: { q: name }, listRatings: { name, game }, listBlocks: { token },
  };
  for (const [list, values] of Object.entries(lists)) {
    const { headers } = await call(server, list, 200, values);
    await ask(list, 304, { ...values, 'If-None-Match': headers.get('ETag') });
  }
  await ask('unblock', 204, { token, name: other.name });
  await ask('updatePlayer', 200, { token: ADMIN, name, body: { suspended: true } });
  await ask('getMe', 'suspended', { token });
});

test('a restored site', async (t) => {
  const first = await startServer();
  t.after(() => first.close());
  const { token } = (await call(first, 'register', 201)).body;
  const database = `${first.database}.backup`;
  execFileSync(BINARY, ['backup', '--db', first.database, '--to', database]);
  const cursor = (await call(first, 'sync', 200, { token })).body.next_cursor;
  const restored = await startServer({ database });
  await call(restored, 'sync', 'site_restored', { token, cursor }).finally(() => restored.close());
});

test('webhooks', { skip: !HAS_WEBHOOKS }, async () => {
  const { token } = await register();
  const { id } = await ask('createWebhook', 201, { token, body: { url: `${server.url}/nowhere` } });
  const { headers } = await call(server, 'listWebhooks', 200, { token });
  await ask('listWebhooks', 304, { token, 'If-None-Match': headers.get('ETag') });
  await ask('deleteWebhook', 204, { token, id });
});

test('push', async () => {
  const { token } = await register();
  const { public_key } = await ask('getPushKey', 200);
  const body = { endpoint: `${server.url}/nowhere`, keys: { p256dh: public_key, auth: 'A'.repeat(22) } };
  await ask('subscribeToPush', 204, { token, body });
  await ask('unsubscribeFromPush', 204, { token });
});

test('the service', async () => {
  await ask('getHealth', 200);
  await ask('getSite', 200);
  const [{ filename }] = (await ask('listStarters', 200)).items;
  assert.match(await ask('getStarter', 200, { filename }), /choose_move/);
  await ask('getStarter', 'not_found', { filename: 'starter.txt' });
  await ask('getMetrics', 'forbidden', { token: (await register()).token });
  await ask('getMetrics', 200, { token: ADMIN });
  assert.deepEqual(await ask('getDescription', 200), JSON.parse(readFileSync(DESCRIPTION_FILE)));
  for (const id of ['getDescription', 'getReference', 'getPage']) {
    const { headers } = await call(server, id, 200);
    await ask(id, 304, { 'If-None-Match': headers.get('ETag') });
  }
});

test('the refusals that operations share', async () => {
  const player = await register();
  for (const [id, { path, parameters, security, requestBody }] of operations) {
    const inPath = parameters.filter((parameter) => parameter.in === 'path');
    const values = Object.fromEntries(inPath.map(({ name }) => [name, 'nothing']));
    await ask(id, 'unauthorized', { ...values, token: 'wrong' });
    await ask(id, 'method_not_allowed', { ...values, method: /\/(blocks|follows)\/|\/me\/push/.test(path) ? 'POST' : 'PUT' });
    if (!path.startsWith('/v1/')) continue;
    values.token = security?.[0].adminToken || security?.[0].moderatorToken ? ADMIN : player.token;
    await ask(id, 'invalid_field', { ...values, misspelt: 1 });
    const json = requestBody?.content['application/json'];
    // A class list may be large, so it is read only once its tournament is found.
    if (json && !requestBody.content['text/csv']) await ask(id, 'malformed_body', { ...values, body: '{' });
    const body = json ? resolve(json.schema).examples[0] : requestBody && 'a file';
    const query = { listRatings: { game: 'ultimate' }, getRank: { game: 'ultimate' }, handInProgram: { filename: 'bot.py' } }[id];
    if (inPath.length) await ask(id, id === 'deleteHost' ? 204 : 'not_found', { ...values, ...query, body });
  }
  await ask('register', 'body_too_large', { body: { name: 'a'.repeat(65_536) } });
  await ask('getMe', 'headers_too_large', { token: 'a'.repeat(16_384) });
});

test('a rate limit', async (t) => {
  const limited = await startServer({ rateLimit: true });
  t.after(() => limited.close());
  const { token } = (await call(limited, 'register', 201)).body;
  const body = { name: 'Cup', game: 'ultimate', format: 'knockout', clock: CLOCK };
  const headers = { Authorization: `Bearer ${token}` };
  const request = { method: 'POST', headers, body: JSON.stringify(body) };
  for (let status = 201, count = 0; status === 201 && count < 1000; count++) {
    const answer = await fetch(`${limited.url}/v1/tournaments`, request);
    await answer.text();
    status = answer.status;
  }
  await call(limited, 'createTournament', 'rate_limited', { token, body });
});

test('every success, in every format, and every code was seen', () => {
  const successes = [...operations].flatMap(([id, { responses }]) =>
    Object.entries(responses)
      .filter(([status]) => Number(status) < 400)
      .flatMap(([status, response]) =>
        Object.keys(resolve(response).content ?? { '': null }).map((type) =>
          `${id} ${status} ${type}`.trim(),
        ),
      ),
  );
  const codes = description.components.schemas.Problem.properties.code['x-extensible-enum'];
  const unseen = [...successes, ...codes].filter((wanted) => !seen.has(wanted));
  // These need a server in trouble, which the suites written in C arrange.
  assert.deepEqual(unseen, ['internal', 'overloaded', 'storage_unavailable']);
});
