// Webhooks, sent to receivers on loopback and checked with the specification's own library.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { describe, test } from 'node:test';
import { Webhook } from 'standardwebhooks';

import { call } from '../../support/checked_client.js';
import { assertFits, description, resolve } from '../../support/schemas.js';
import { startServer } from '../../support/server.js';
import { until } from '../../support/until.js';

const ADMIN = 'an-admin-token-for-tests';

async function setUp(t, allowed = '127.0.0.1', environment) {
  const flags = ['--admin-token', ADMIN, ...(allowed ? ['--webhook-allow', allowed] : [])];
  const server = await startServer({ flags, environment });
  t.after(() => server.close());
  const ask = async (...request) => (await call(server, ...request)).body;
  const [ada, bob] = [await ask('register', 201, { body: { name: 'ada' } }), await ask('register', 201)];
  const invite = () => ask('createMatch', 201, { token: bob.token, body: { game: 'ultimate', opponent: 'ada', side: 'x' } });
  return { server, ask, ada, bob, invite };
}

/** `status` is what it answers; with 0 it hangs. */
async function startReceiver(t, status = 204) {
  const receiver = { status, calls: 0, messages: [], headers: [] };
  const http = createServer(async (request, response) => {
    const [answer, body] = [receiver.status, await text(request)];
    receiver.calls++;
    if (answer === 204) {
      receiver.messages.push(new Webhook(receiver.secret).verify(body, request.headers));
      receiver.headers.push(request.headers);
    }
    if (answer) response.writeHead(answer, { Location: '/elsewhere' }).end();
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  t.after(() => http.close().closeAllConnections());
  return Object.assign(receiver, { url: `http://127.0.0.1:${http.address().port}/hook` });
}

async function listen(t, ask, { token }, { status, events, host = '127.0.0.1' } = {}) {
  const receiver = await startReceiver(t, status);
  const body = { url: receiver.url.replace('127.0.0.1', host), events };
  return Object.assign(receiver, await ask('createWebhook', 201, { token, body }));
}

function assertDescribed({ messages, headers }) {
  for (const [index, message] of messages.entries()) {
    const { requestBody, parameters } = description.webhooks[message.type].post;
    assertFits(message, requestBody.content[headers[index]['content-type']].schema, message.type);
    for (const { name, schema } of parameters.map(resolve)) assertFits(headers[index][name], schema, name);
  }
}

describe('webhooks', { concurrency: true }, () => {
  test('tell of every event as it is described, past a receiver that hangs and a proxy', async (t) => {
    const proxy = await startReceiver(t, 500);
    const { ask, ada, bob, invite } = await setUp(t, '127.0.0.1', { http_proxy: proxy.url, no_proxy: '', NO_PROXY: '' });
    const stuck = await listen(t, ask, ada, { status: 0 });
    const [mine, all] = [await listen(t, ask, ada), await listen(t, ask, { token: ADMIN }, { events: ['match.ended'] })];
    const { id } = await invite();
    await ask('joinMatch', 200, { id, token: ada.token });
    for (const [{ token }, move] of [[bob, 'e5'], [ada, 'd4'], [bob, 'a1']]) await ask('playMove', 200, { id, token, body: { move } });
    await until(() => mine.messages.length === 2);
    assert.equal(mine.messages[1].data.ply, 3);
    await ask('negotiateDraw', 200, { id, token: bob.token, body: { action: 'offer' } });
    await ask('resignMatch', 200, { id, token: bob.token });
    const settings = { name: 'Cup', game: 'ultimate', format: 'knockout', clock: { per_move_ms: 60_000 }, invited: ['ada', bob.name] };
    const cup = { id: (await ask('createTournament', 201, { token: bob.token, body: settings })).id, token: bob.token };
    await until(() => mine.messages.length === 5);
    for (const { token } of [ada, bob]) await ask('joinTournament', 200, { ...cup, token });
    await ask('startTournament', 200, cup);
    const [game] = (await ask('listMatches', 200, { tournament: cup.id })).items;
    await ask('adjudicateMatch', 200, { ...cup, id: game.id, body: { winner: 'x' } });
    await ask('correctMatch', 200, { ...cup, id: game.id, body: { winner: 'o' } });
    await until(() => mine.messages.length === 10 && all.messages.length === 2);
    const types = mine.messages.map(({ type }) => type);
    assert.deepEqual(types, ['match.invited', 'match.your_turn', 'match.draw_offered', 'match.ended', 'tournament.invited', 'tournament.round_started', 'match.ended', 'tournament.finished', 'match.corrected', 'tournament.corrected']);
    for (const listed of [Object.keys(description.webhooks), description.components.schemas.WebhookEvent['x-extensible-enum'], mine.events]) assert.deepEqual(new Set(listed), new Set(types));
    for (const receiver of [mine, all]) assertDescribed(receiver);
    assert.deepEqual(mine.messages[9].data.winners, game.players.o);
    assert.deepEqual([stuck.calls > 0, proxy.calls], [true, 0]);
  });

  test('keep to their description when they are shortened', async (t) => {
    const { ask, ada } = await setUp(t);
    const receiver = await listen(t, ask, ada);
    const invited = ['ada', ...Array.from({ length: 220 }, (_, i) => `${'李'.repeat(29)}${i}`)];
    await Promise.all(invited.slice(1).map((name) => ask('register', 201, { body: { name } })));
    const { token } = await ask('register', 201);
    const cup = await ask('createTournament', 201, { token, body: { name: 'Cup', game: 'ultimate', format: 'knockout', clock: { per_move_ms: 60_000 }, invited } });
    await until(() => receiver.messages.length);
    assertDescribed(receiver);
    assert.deepEqual([receiver.messages[0].omitted, receiver.messages[0].data], [['invited'], { ...cup, invited: [] }]);
  });

  test('lose nothing through failures and kill -9', async (t) => {
    const { server, ask, ada, invite } = await setUp(t);
    const receiver = await listen(t, ask, ada, { status: 302 });
    const ids = [(await invite()).id];
    await until(async () => (await ask('listWebhooks', 200, { token: ada.token })).items[0].last_failure === 'it answered 302');
    for (const status of [0, 204, 204]) {
      receiver.status = status;
      for (let i = 0; i < 10; i++) ids.push((await invite()).id);
      await server.kill();
      await server.restart();
    }
    const heard = () => [...new Set(receiver.messages.map(({ data }) => data.id))];
    await until(() => heard().length === ids.length);
    assert.deepEqual(heard(), ids);
  });

  test('end on a 410, and with a recovery', async (t) => {
    const { ask, ada, invite } = await setUp(t);
    const gone = await listen(t, ask, ada, { status: 410 });
    await invite();
    await until(async () => !(await ask('listWebhooks', 200, { token: ada.token })).items[0].enabled);
    await invite();
    const { token } = await ask('recoverPlayer', 201, { token: ADMIN, name: 'ada' });
    assert.deepEqual([(await ask('listWebhooks', 200, { token })).items, gone.calls], [[], 1]);
  });

  test('go only where the operator allows, whatever a name resolves to', async (t) => {
    const off = await setUp(t, null);
    await off.ask('createWebhook', 'forbidden', { token: off.ada.token, body: { url: off.server.url } });
    const { server, ask, ada, invite } = await setUp(t, '127.0.0.2');
    await ask('createWebhook', 'invalid_field', { token: ada.token, body: { url: server.url } });
    const receiver = await listen(t, ask, ada, { host: 'localhost' });
    await invite();
    await until(async () => (await ask('listWebhooks', 200, { token: ada.token })).items[0].last_failure === 'its address is not allowed');
    assert.equal(receiver.calls, 0);
  });

  test("reach the guide's receiver", async (t) => {
    const { ask, ada, invite } = await setUp(t);
    const guide = readFileSync(new URL('../../../../docs/webhooks.md', import.meta.url), 'utf8');
    const [, program] = guide.match(/<!-- tested: receiver -->\n```js\n([^]*?)```/);
    const spare = createServer();
    await once(spare.listen(0, '127.0.0.1'), 'listening');
    const { port } = spare.address();
    await once(spare.close(), 'close');
    const { secret } = await ask('createWebhook', 201, { token: ada.token, body: { url: `http://127.0.0.1:${port}/` } });
    const options = { cwd: new URL('.', import.meta.url), env: { SECRET: secret, PORT: port } };
    const child = spawn(process.execPath, ['--input-type=module', '-e', program], options);
    t.after(() => child.kill());
    const printed = once(child.stdout, 'data');
    const { id } = await invite();
    assert.equal(String(await printed), `match.invited ${id}\n`);
  });
});
