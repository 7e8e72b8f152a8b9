// Push messages, sent to a service on loopback. A browser's messages come in order, so to show that
// something was not sent, a test causes a later message and finds that it is the next.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { promisify } from 'node:util';

import { DAY_S, HOUR_S, MINUTE_S, Time } from '../../../simulation/world/time.js';
import { call } from '../../support/checked_client.js';
import { BINARY, startServer } from '../../support/server.js';
import { until } from '../../support/until.js';
import { startPushService } from './service.js';

const ADMIN = 'an-admin-token-for-tests';
const PUBLIC_URL = ['--public-url', 'https://Games.example:443/'];
const execute = promisify(execFile);
const morpion = (...words) => execute(BINARY, words);
const COUNT_ATTEMPTS = 'SELECT count(*) FROM work JOIN subscriptions ON pk = subject WHERE kind = 27 AND leases > 0';

async function openSite(t, { rateLimit, moreFlags = [] } = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'morpion-push-'));
  const time = new Time(folder);
  const service = await startPushService({ now: () => Date.parse(time.dateIn(0)) });
  const flags = ['--admin-token', ADMIN, ...service.flags, ...moreFlags, ...PUBLIC_URL];
  const server = await startServer({ flags, rateLimit, environment: time.environment });
  t.after(async () => {
    try {
      await morpion('verify', '--db', server.database);
    } finally {
      await server.close().finally(service.close);
      await rm(folder, { recursive: true });
    }
  });
  const ask = async (...request) => (await call(server, ...request)).body;
  const { public_key: key } = await ask('getPushKey', 200);
  const site = { folder, time, service, flags, server, ask, key };

  site.askSql = async (query) =>
    (await execute('sqlite3', ['-readonly', '-cmd', '.timeout 10000', server.database, query])).stdout.trim();
  /** A message whose answer the site has yet to store is sent again after a jump of time or a restart. */
  site.settle = () => until(async () => (await site.askSql(COUNT_ATTEMPTS)) === '0');
  /** The server sleeps in real time, so a write wakes it. The sockets that it has kept time out. */
  site.pass = async (seconds) => {
    await site.settle();
    time.shift({ date: seconds, steady: seconds });
    await until(() => call(server, 'register', 201).catch(() => false));
  };
  site.subscribe = async ({ token }, language, browser = service.browser(key)) => {
    await ask('subscribeToPush', 204, { token, body: { ...browser.subscription, language } });
    return browser;
  };
  site.player = (name) => ask('register', 201, { body: { name } });
  site.subscriber = async (name, language) => {
    const player = await site.player(name);
    return { ...player, browser: await site.subscribe(player, language) };
  };
  site.invite = ({ token }, { name }, settings) =>
    ask('createMatch', 201, { token, body: { game: 'ultimate', opponent: name, side: 'x', ...settings } });
  site.act = (operation, { token }, { id }, body) => ask(operation, 200, { token, id, body });
  /** `x` invites, and `o` joins. */
  site.begin = async (x, o, settings) => site.act('joinMatch', o, await site.invite(x, o, settings));
  site.play = async (player, match) =>
    site.act('playMove', player, match, { move: (await ask('getMatch', 200, { id: match.id })).legal_moves[0] });
  /** Gives a function that closes the stream. */
  site.look = async ({ token }, query) => {
    const closing = new AbortController();
    await (await ask('watchMyMatches', 200, { token, signal: closing.signal, ...query })).next();
    return () => closing.abort();
  };
  site.heardNothing = async (player, browser = player.browser) => {
    const { id } = await site.invite(await site.player(), player);
    const { url, text } = await browser.next();
    assert.ok(url.endsWith(id), `it was also told ${text}`);
  };
  return site;
}

async function hears({ browser }, type, words) {
  const message = await browser.next();
  assert.equal(message.type, type, message.text);
  if (words instanceof RegExp) assert.match(`${message.title} | ${message.body}`, words);
  else if (words) assert.equal(`${message.title} | ${message.body}`, words);
  return message;
}

const lastsAbout = ({ headers: { ttl } }, seconds) => assert.ok(ttl <= seconds && ttl > seconds - 60, `TTL ${ttl}`);

describe('push messages', { concurrency: 4 }, () => {
  test('follow a game over days, in each language', async (t) => {
    const site = await openSite(t);
    const [ada, guest] = [await site.subscriber('ada'), await site.subscriber(undefined, 'fr')];
    const shown = guest.name.replace('guest-', 'Guest #');
    const match = await site.invite(ada, guest, { clock: { per_move_ms: DAY_S * 1000 }, host_confirms: true, wait_ms: 7 * DAY_S * 1000 });
    const invitation = await hears(guest, 'invitation', 'Une invitation | ada vous invite à jouer.');
    assert.equal(invitation.url, `https://games.example/#/match/${match.id}`);
    assert.equal(invitation.claims.sub, 'https://games.example');
    lastsAbout(invitation, 7 * DAY_S);

    await site.act('joinMatch', guest, match);
    const accepted = await hears(ada, 'accepted', `Your match is ready | ${shown} is waiting for you to start it.`);
    assert.equal(accepted.headers.urgency, 'high');
    const leave = await site.look(ada);
    await site.act('joinMatch', ada, match);
    await hears(guest, 'begun', 'Votre partie a commencé | Contre ada.');

    await site.ask('updateMe', 200, { token: ada.token, body: { name: 'Zoé' } });
    const playedMs = site.time.steadyMs();
    await site.play(ada, match);
    leave();
    await site.pass(4);
    const turn = await hears(guest, 'turn', 'À vous de jouer | Contre Zoé. Il vous reste 24\u00a0heures.');
    assert.ok(site.time.steadyMs() - playedMs > 4990, 'a turn is told of only after 5 s');
    assert.deepEqual([turn.ply, turn.headers.urgency], [1, 'normal']);
    lastsAbout(turn, DAY_S);
    assert.equal(turn.headers.topic, invitation.headers.topic);
    assert.notEqual(turn.headers.topic, accepted.headers.topic);

    await site.pass(19 * HOUR_S);
    await site.act('negotiateDraw', ada, match, { action: 'offer' });
    await hears(guest, 'draw_offer', 'On vous propose la nulle | Zoé attend votre réponse.');
    await site.pass(HOUR_S);
    await hears(guest, 'low_clock', 'Votre temps s’épuise | Contre Zoé. Il vous reste 4\u00a0heures.');
    await site.act('resignMatch', guest, match);
    await hears(ada, 'ended', `You won | Against ${shown}.`);
    await site.heardNothing(guest);

    const declined = await site.invite(guest, { name: 'Zoé' });
    await hears(ada, 'invitation');
    await site.act('abortMatch', ada, declined);
    await hears(guest, 'ended', 'Votre partie est annulée | Zoé a refusé.');
  });

  test('warn of an untimed match that is about to be lost, even one from before subscribing', async (t) => {
    const site = await openSite(t);
    const [ada, bob] = [await site.player('ada'), await site.player('bob')];
    const match = await site.begin(ada, bob);
    await site.play(ada, match);
    await site.play(bob, match);
    ada.browser = await site.subscribe(ada);
    await site.pass(28 * DAY_S + 1);
    await hears(ada, 'low_clock', 'Your time is running out | Against bob. You have 2 days left.');
    await site.pass(2 * DAY_S);
    await hears(ada, 'ended', 'You lost | Against bob.');
  });

  test('do not tell the one whose move ends a game', async (t) => {
    const site = await openSite(t);
    const [ada, bob] = [await site.player('ada'), await site.player('bob')];
    let match = await site.begin(ada, bob);
    for (const player of [ada, bob]) player.browser = await site.subscribe(player);
    const order = [ada, bob];
    for (; match.status === 'active'; order.reverse())
      match = await site.act('playMove', order[0], match, { move: match.legal_moves[0] });
    const [other, last] = order;
    // On a slow machine, some turns may have lasted.
    await until(() => other.browser.messages.some(({ type }) => type === 'ended'));
    await site.invite(other, last);
    for (let type; type !== 'invitation'; ) assert.notEqual((type = (await last.browser.next()).type), 'ended');
  });

  test('wait while the player is looking, and come once they have gone', async (t) => {
    const site = await openSite(t);
    const [ada, bob] = [await site.subscriber('ada'), await site.subscriber('bob')];
    const leave = await site.look(ada);
    await site.look(bob, { hidden: true });
    const [waiting, over] = [await site.begin(ada, bob), await site.begin(ada, bob)];
    await site.play(ada, over);
    await site.act('resignMatch', bob, over);
    await site.pass(6);
    // By the time that bob hears of this, all of ada's have been looked at.
    const last = await site.invite(await site.player(), bob);
    await until(() => bob.browser.messages.some(({ url }) => url.endsWith(last.id)));
    assert.equal(ada.browser.calls, 0);
    leave();
    assert.ok((await hears(ada, 'turn', 'Your move | Against bob.')).url.endsWith(waiting.id));
    await site.heardNothing(ada);
  });

  test('ask the gate at the moment of sending, and keep to Retry-After', async (t) => {
    const site = await openSite(t);
    const ada = await site.subscriber('ada');
    const [bob, cy, di] = [await site.player('bob'), await site.player('cy'), await site.player('di')];
    Object.assign(ada.browser, { status: 429, headers: { 'Retry-After': '3600' } });
    const match = await site.begin(bob, ada);
    await site.act('negotiateDraw', bob, match, { action: 'offer' });
    await until(() => ada.browser.calls);
    await site.act('abortMatch', cy, await site.invite(cy, ada));
    await site.ask('block', 204, { token: ada.token, name: 'bob' });
    await site.invite(di, ada);
    ada.browser.status = 201;
    await site.pass(50 * MINUTE_S);
    assert.equal(ada.browser.calls, 1);
    await site.pass(HOUR_S);
    await hears(ada, 'invitation', /di invites/);

    const suspend = (suspended) => site.ask('updatePlayer', 200, { token: ADMIN, name: 'ada', body: { suspended } });
    await suspend(true);
    await site.play(bob, match);
    await site.pass(6);
    await suspend(false);
    await site.heardNothing(ada);
  });

  test("tell of a knockout's invitation, rounds and corrections, and leave out those who are out", async (t) => {
    const site = await openSite(t);
    const [organiser, ...players] = [await site.player('org'), await site.subscriber('ada'), await site.subscriber('bob'), await site.player('cy')];
    const [ada, bob, cy] = players;
    const body = { name: 'Cup "{}" %s', game: 'ultimate', format: 'knockout', clock: { per_move_ms: 600_000 }, invited: ['bob', 'cy', 'ada'], round_delay_ms: 600_000, starts_at: site.time.dateIn(HOUR_S) };
    const cup = await site.ask('createTournament', 201, { token: organiser.token, body });
    const invitation = await hears(ada, 'invitation', 'Cup "{}" %s | org invites you to this tournament.');
    assert.equal(invitation.url, `https://games.example/#/tournament/${cup.id}`);
    await hears(bob, 'invitation');
    for (const player of [cy, ada, bob]) await site.act('joinTournament', player, cup);

    await site.act('updateTournament', organiser, cup, { starts_at: site.time.dateIn(2 * HOUR_S) });
    await site.pass(HOUR_S - 2 * MINUTE_S);
    await site.heardNothing(ada);
    await site.pass(HOUR_S - 2 * MINUTE_S);
    for (const player of [ada, bob]) lastsAbout(await hears(player, 'round', /The tournament starts in [34] minutes/), 4 * MINUTE_S);

    ada.browser.ignored = bob.browser.ignored = 'turn'; // on a slow machine, the first may last
    await site.act('startTournament', organiser, cup);
    const game = { id: (await hears(ada, 'begun')).url.split('/').at(-1) };
    await hears(bob, 'begun');
    await site.act('resignMatch', bob, game);
    await hears(ada, 'ended', 'You won | Against bob.');
    const winner = (await site.ask('getMatch', 200, game)).result.winner === 'x' ? 'o' : 'x';
    await site.act('correctMatch', organiser, game, { winner });
    await hears(ada, 'ended', 'You lost | Against bob. The organiser has corrected the result.');
    await hears(bob, 'ended', /^You won/);
    await site.pass(6 * MINUTE_S);
    await hears(bob, 'round', /The next round starts in/);
    await site.heardNothing(ada);
  });

  test("tell each opponent once when a player's wins are annulled, however old they are", async (t) => {
    const site = await openSite(t);
    const [eve, bob] = [await site.player('eve'), await site.player('bob')];
    for (let wins = 0; wins < 3; wins++) await site.act('resignMatch', bob, await site.begin(eve, bob, { rated: true }));
    await site.pass(3 * DAY_S);
    for (const player of [eve, bob]) player.browser = await site.subscribe(player);
    await site.ask('annulPlayer', 200, { token: ADMIN, name: 'eve', body: {} });
    await hears(bob, 'ended', 'Your match no longer counts | Against eve. A moderator has annulled it.');
    for (const player of [eve, bob]) await site.heardNothing(player);
  });

  test('go to a browser only while its token, its player and its service last', async (t) => {
    const site = await openSite(t);
    const password = 'correct horse battery';
    const ada = await site.ask('register', 201, { body: { name: 'ada', password } });
    const bob = await site.player('bob');
    const signIn = () => site.ask('createToken', 201, { body: { name: 'ada', password } });
    const further = () => site.ask('createToken', 201, { token: ada.token, body: { scope: 'full' } });
    const sessions = [await signIn()];
    while (sessions.length < 8) sessions.push(await further());
    const browsers = [];
    for (const session of sessions) browsers.push(await site.subscribe(session));
    ada.browser = await site.subscribe(ada); // the ninth, so the first ends
    const [, signedOut, deleted, moved, replaced, gone, missing, lasting] = browsers;
    await site.ask('deleteToken', 204, { token: sessions[1].token });
    await site.ask('unsubscribeFromPush', 204, { token: sessions[2].token });
    await site.subscribe(bob, 'fr', moved);
    const successor = await site.subscribe(sessions[4]);
    [gone.status, missing.status] = [410, 404];
    const calls = () => [browsers[0], signedOut, deleted, moved, replaced, gone, missing, lasting, successor].map((each) => each.calls);
    for (const round of [1, 2]) {
      await site.heardNothing(ada);
      await until(() => lasting.calls === round && successor.calls === round && gone.calls && missing.calls);
    }
    await site.ask('updateMe', 200, { token: ada.token, body: { password: 'another long one', current_password: password } });
    await site.heardNothing(ada);
    assert.deepEqual(calls(), [0, 0, 0, 0, 0, 1, 1, 2, 2]);

    const match = await site.begin(ada, bob);
    await hears(ada, 'begun');
    await site.play(ada, match);
    await site.play(bob, match);
    await site.ask('deleteMe', 204, { token: ada.token, body: { current_password: 'another long one' } });
    await until(() => moved.messages.some(({ body }) => /^Contre Compte supprimé #\d+\.$/.test(body)));
    assert.equal(await site.askSql('SELECT endpoint FROM subscriptions'), moved.subscription.endpoint);
  });

  test("stop at ten of one account's invitations, and let others by", async (t) => {
    const site = await openSite(t, { rateLimit: true });
    const [ada, bob] = [await site.subscriber('ada'), await site.player('bob')];
    for (let i = 0; i < 10; i++) {
      const match = await site.invite(bob, ada);
      await hears(ada, 'invitation');
      await site.act('abortMatch', bob, match);
    }
    await site.invite(bob, ada);
    await site.heardNothing(ada);
  });

  test('outlast a crash, a restore and being switched off, without a backlog', async (t) => {
    const site = await openSite(t);
    const [ada, bob] = [await site.subscriber('ada'), await site.player('bob')];
    ada.browser.status = 0;
    await site.invite(bob, ada);
    await until(() => ada.browser.calls);
    const backup = join(site.folder, 'backup.db');
    await morpion('backup', '--db', site.server.database, '--to', backup);
    await site.server.kill();
    ada.browser.status = 201;
    await site.server.restart();
    await hears(ada, 'invitation');

    const match = await site.begin(bob, ada);
    await site.play(bob, match);
    await site.settle();
    site.flags.splice(-PUBLIC_URL.length);
    await site.server.restart();
    await site.ask('getPushKey', 'not_found');
    await site.ask('subscribeToPush', 'not_found', { token: ada.token, body: ada.browser.subscription });
    ada.browser.messages.length = 0;
    await site.invite(bob, ada);
    await site.pass(6);
    site.flags.push(...PUBLIC_URL);
    await site.server.restart();
    await site.heardNothing(ada);

    await site.server.stop();
    site.server.database = backup;
    await site.server.restart();
    await site.heardNothing(ada);
  });

  test('leave room for webhooks when their service hangs', async (t) => {
    const site = await openSite(t, { moreFlags: ['--webhook-allow', '127.0.0.1'] });
    const [ada, bob] = [await site.player('ada'), await site.player('bob')];
    const hanging = [];
    const subscribeEverywhere = async () => {
      const player = await site.player();
      for (let i = 0; i < 8; i++) {
        const session = await site.ask('createToken', 201, { token: player.token, body: { scope: 'full' } });
        hanging.push(Object.assign(await site.subscribe(session), { status: 0 }));
      }
      return player;
    };
    // A shared courier would take no new webhook with 192 messages under way.
    const players = await Promise.all(Array.from({ length: 24 }, subscribeEverywhere));
    const receiver = Object.assign(site.service.browser(), { status: 204 });
    await site.ask('createWebhook', 201, { token: ada.token, body: { url: receiver.subscription.endpoint } });
    await Promise.all(players.map((player) => site.invite(bob, player)));
    await until(() => hanging.every(({ calls }) => calls));
    await site.invite(bob, ada);
    await until(() => receiver.calls);
    assert.equal(site.service.openCount, hanging.length, 'none has timed out to make room');
  });

  // Its player has no match and nobody to invite them, so no message can arise.
  test('may by default go only to the main services, and need sound keys', async (t) => {
    const server = await startServer({ flags: PUBLIC_URL });
    t.after(() => server.close());
    const { token } = (await call(server, 'register', 201)).body;
    const keys = { p256dh: (await call(server, 'getPushKey', 200)).body.public_key, auth: `${'A'.repeat(22)}==` };
    const put = async (expected, endpoint, changes) =>
      (await call(server, 'subscribeToPush', expected, { token, body: { endpoint, keys: { ...keys, ...changes } } })).body;
    for (const host of ['fcm.googleapis.com', 'updates.push.services.mozilla.com', 'web.push.apple.com', 'wns2-par02p.notify.windows.com'])
      await put(204, `https://${host}/secret`);
    const refused = ['http://fcm.googleapis.com', 'https://fcm.googleapis.com:8443', 'https://fcm.googleapis.com.example', 'https://web.push.apple.com@push.example', 'https://127.0.0.1', 'fcm.googleapis.com', `https://fcm.googleapis.com/${'a'.repeat(2048)}`];
    for (const start of refused) {
      const { field, detail } = await put('invalid_field', `${start}/secret`);
      assert.equal(field, 'endpoint');
      assert.doesNotMatch(detail, /secret/);
    }
    for (const [name, value] of [['p256dh', `B${'A'.repeat(86)}`], ['p256dh', keys.p256dh.repeat(2)], ['auth', 'short'], ['auth', '']])
      assert.equal((await put('invalid_field', 'https://fcm.googleapis.com/secret', { [name]: value })).field, `keys.${name}`);

    for (const url of ['games.example', 'http://games.example', 'https://games.example/morpion', 'https://me@games.example', 'https://games.example/#/watch'])
      await assert.rejects(morpion('serve', '--db', server.database, '--public-url', url), { code: 2, stderr: /--public-url takes/ });
    await assert.rejects(morpion('serve', '--db', server.database, '--push-allow', '*'), { code: 2, stderr: /--push-allow takes/ });
  });
});
