// The API reference at /docs, in Chromium.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { after, before, test } from 'node:test';

import { accessibilityFaults, startBrowser } from './support/browser.js';
import { call } from './support/checked_client.js';
import { description, operations } from './support/schemas.js';
import { startServer } from './support/server.js';

const ADMIN_TOKEN = 'an-admin-token-for-tests';
let server, browser;

before(async () => {
  server = await startServer({ flags: ['--admin-token', ADMIN_TOKEN] });
  browser = await startBrowser();
});
after(() => Promise.all([browser?.close(), server?.close()]));

/** `complaints` gathers errors, breaches of the security policy, and requests to other hosts. */
async function openReference(t, options = {}, fragment = '') {
  const page = await browser.newPage(options);
  t.after(() => page.close());
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  page.on('request', (sent) => sent.url().startsWith(server.url) || complaints.push(sent.url()));
  await page.goto(`${server.url}/docs${fragment}`);
  await page.locator('#objects').waitFor();
  return { page, complaints };
}

test('it shows every route and error code, and its links lead somewhere', async (t) => {
  const { page, complaints } = await openReference(t);
  assert.deepEqual(
    (await page.locator('.route').allTextContents()).sort(),
    [...operations.values()].map(({ method, path }) => `${method} ${path}`).sort(),
  );
  assert.deepEqual(
    (await page.locator('#errors dt code').allTextContents()).sort(),
    [...description.components.schemas.Problem.properties.code['x-extensible-enum']].sort(),
  );
  const move = await page.locator('#playMove').innerText();
  for (const part of [
    /move string required/,
    /0 to 2,147,483,647/,
    /Needs: player token/,
    /stale_ply/,
  ]) {
    assert.match(move, part);
  }
  const deadLinks = await page.evaluate(() =>
    [...document.querySelectorAll('a[href^="#"]')]
      .map((link) => link.hash)
      .filter((hash) => !document.querySelector(hash)),
  );
  assert.deepEqual(deadLinks, []);
  assert.doesNotMatch(await page.locator('main').textContent(), /undefined|\[object|`/);
  assert.deepEqual(complaints, []);
});

test('a link to a route opens at that route', async (t) => {
  const { page } = await openReference(t, {}, '#getStandings');
  const { y } = await page.locator('#getStandings').boundingBox();
  assert.ok(y >= 0 && y < 50, `it is at ${y}`);
});

/** Reads no more than the status, since a stream does not end. */
async function statusOf(command, TOKEN) {
  const script = `curl() { exec curl -q -sSi --noproxy '*' --max-time 20 "$@"; }\n${command}`;
  // An example hands in the bot.py that is there.
  const cwd = new URL('../../docs/bots', import.meta.url);
  const env = { ...process.env, TOKEN, ADMIN_TOKEN };
  const shell = spawn('bash', ['-c', script], { cwd, env });
  const [output] = await Promise.race([once(shell.stdout, 'data'), once(shell, 'close')]);
  shell.kill();
  return Number(String(output).split(' ')[1]);
}

test('each curl example works as printed', async (t) => {
  const { page } = await openReference(t);
  const commands = await page.locator('.curl').allTextContents();
  assert.equal(commands.length, operations.size);
  // The other examples need the player that one of them removes.
  const removes = (command) => /-X DELETE \S+\/players\//.test(command);
  commands.sort((a, b) => removes(a) - removes(b));
  const wrong = [];
  for (const command of commands) {
    const { token } = (await call(server, 'register', 201)).body;
    const body = { game: 'ultimate', side: 'x', computer: 1 };
    await call(server, 'createMatch', 201, { token, body });
    const status = await statusOf(command, token);
    const isMadeUp =
      /\/(matches|tournaments|versus|webhooks|programs|reports|hosts\/\w+)\//.test(command) ||
      /\/tokens\/(?!current)/.test(command);
    const isNoPuzzle = command.includes(description.components.parameters.PuzzleId.example);
    // It has no public URL, and so no push. A subscription can be ended all the same.
    const needsPush = /\/push\b/.test(command) && !command.includes('DELETE');
    // This server sends no webhooks, so the example's address is never called.
    const refusal =
      isMadeUp || isNoPuzzle || needsPush ? 404 : /\/webhooks .*example\.org/s.test(command) && 403;
    const isRight = refusal ? status === refusal : status >= 200 && status < 300;
    if (!isRight) wrong.push(`${status}: ${command}`);
  }
  assert.deepEqual(wrong, []);
});

test('the examples of signing up, creating and moving work in that order', async () => {
  const example = (name) => description.components.schemas[`${name}Request`].examples[0];
  const body = { ...example('Register'), name: 'reader' };
  const { token } = (await call(server, 'register', 201, { body })).body;
  const { id } = (await call(server, 'createMatch', 201, { token, body: example('Match') })).body;
  await call(server, 'playMove', 200, { id, token, body: example('Move') });
});

for (const [width, colorScheme] of [
  [375, 'light'],
  [1280, 'dark'],
]) {
  test(`at ${width} pixels, ${colorScheme}, it fits and axe-core finds nothing`, async (t) => {
    const { page } = await openReference(t, { viewport: { width, height: 800 }, colorScheme });
    await page.locator('nav details, #playMove details').evaluateAll((folds) => {
      for (const fold of folds) fold.open = true;
    });
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width);
    // Entries are all made by the same code, so `web_at_full_size` alone has axe-core read each one.
    if (process.env.TEST_SIZE !== 'full')
      await page
        .locator('article + article:not(#playMove)')
        .evaluateAll((entries) => entries.forEach((entry) => entry.replaceChildren()));
    assert.deepEqual(await accessibilityFaults(page), []);
  });
}
