// How the page reaches a browser: bundled from the binary, or as it lies on disk.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFile, cp, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { after, before, test } from 'node:test';

import { HOME_IS_USABLE, firstVisit } from './page/first_visit.js';
import { startBrowser } from './support/browser.js';
import { BINARY, startServer } from './support/server.js';

let browser, scratch, folder, bundled, fromDisk;

before(async () => {
  scratch = await mkdtemp(join(tmpdir(), 'morpion-'));
  folder = join(scratch, 'web');
  await cp(new URL('../../server/web', import.meta.url), folder, { recursive: true });
  bundled = await startServer();
  fromDisk = await startServer({ flags: ['--page-from', folder] });
  // Only the whole browser asks for the icon.
  browser = await startBrowser({ whole: true });
});
after(async () => {
  await Promise.all([browser?.close(), bundled?.close(), fromDisk?.close()]);
  await rm(scratch, { recursive: true });
});

/**
 * Sends the path as it is written. `fetch` would tidy its dots away.
 * @param {{url: string}} server
 * @param {string} path
 */
async function read(server, path) {
  const [answer] = await once(get(server.url, { path }), 'response');
  return { status: answer.statusCode, headers: answer.headers, body: await text(answer) };
}

for (const [path, selector] of [
  ['/', HOME_IS_USABLE],
  ['/docs', '#objects'],
]) {
  test(`a first visit to ${path} takes at most 10 requests`, async () => {
    const { paths } = await firstVisit(browser, bundled.url + path, selector);
    assert.ok(paths.some((one) => one.endsWith('.js')) && paths.length <= 10, paths.join('\n'));
  });

  test(`${path} has the same policy and styles, bundled or not`, async (t) => {
    const page = await browser.newPage();
    t.after(() => page.close());
    const looks = [];
    for (const server of [bundled, fromDisk]) {
      const answer = await page.goto(server.url + path);
      await page.locator(selector).first().waitFor();
      const rules = await page.evaluate(() => {
        const list = (parent) =>
          [...(parent.cssRules ?? [])].flatMap((rule) =>
            rule.styleSheet ? list(rule.styleSheet) : [rule.selectorText, ...list(rule)],
          );
        return [...document.styleSheets].flatMap(list).join().split(/, ?/);
      });
      looks.push([answer.headers()['content-security-policy'], new Set(rules)]);
    }
    assert.match(looks[0][0], /^default-src 'none'; script-src 'self';/);
    assert.ok(looks[0][1].size > 50);
    assert.deepEqual(looks[0], looks[1]);
  });
}

test('only an address with this edition may be kept for good', async () => {
  const [, edition] = (await read(bundled, '/')).body.match(/"\/web\/(\w+)\/main\.js"/);
  for (const name of ['main.js', 'main.css', 'docs.js', 'docs.css']) {
    const { status, headers } = await read(bundled, `/web/${edition}/${name}`);
    assert.deepEqual([status, headers['cache-control']], [200, 'max-age=31536000, immutable']);
  }
  for (const name of ['notifier.js', 'manifest.json', 'icon.svg', 'icon-192.png']) {
    const { status, headers } = await read(bundled, `/web/${name}`);
    assert.deepEqual([status, headers['cache-control']], [200, 'no-cache']);
  }
  assert.equal((await read(bundled, '/web/0123456789ab/main.js')).status, 404);
});

test('with --page-from, an edit to a text, a style sheet or the HTML shows on reload', async (t) => {
  const page = await browser.newPage({ locale: 'en-GB' });
  t.after(() => page.close());
  await page.goto(fromDisk.url);
  await page.locator(HOME_IS_USABLE).first().waitFor();

  await writeFile(join(folder, 'lang/extra.js'), 'export const TITLE = "Edited";');
  await appendFile(
    join(folder, 'core/i18n.js'),
    'import { TITLE } from "../lang/extra.js"; en["home.title"] = TITLE;',
  );
  await appendFile(join(folder, 'styles/base.css'), 'h1 { letter-spacing: 7px !important; }');
  await appendFile(join(folder, 'index.html'), '<p id="added"></p>');
  const answer = await page.reload();
  assert.equal(answer.headers()['cache-control'], 'no-store');
  const heading = page.getByRole('heading', { name: 'Edited' });
  assert.equal(await heading.evaluate((one) => getComputedStyle(one).letterSpacing), '7px');
  assert.match(await answer.text(), /id="added"/);
});

test('with --page-from, nothing is served but the files inside that folder', async () => {
  // The name of the second begins like the folder's.
  for (const name of ['outside.js', 'web.js']) await writeFile(join(scratch, name), 'private');
  await symlink('../outside.js', join(folder, 'link.js'));
  await symlink('..', join(folder, 'up'));
  await writeFile(join(folder, '.hidden.js'), 'private');
  execFileSync('mkfifo', [join(folder, 'pipe.js')]);
  for (const path of [
    '../outside.js',
    '%2e%2e/outside.js',
    '..%2Foutside.js',
    '..%2Fweb.js',
    'core/..%2F..%2Foutside.js',
    encodeURIComponent(join(scratch, 'outside.js')),
    'link.js',
    'up/outside.js',
    '.hidden.js',
    'pipe.js',
    'core',
    '..',
    'missing.js',
  ]) {
    assert.equal((await read(fromDisk, `/web/${path}`)).status, 404, path);
  }
  assert.equal((await read(fromDisk, '/web/core/dom.js')).status, 200);
  assert.equal((await read(fromDisk, '/openapi.json')).status, 200);
});

test('--page-from refuses a folder that holds no page', () => {
  for (const wrong of [scratch, join(scratch, 'missing')]) {
    const flags = ['--listen', '127.0.0.1:0', '--db', join(scratch, 'db'), '--page-from', wrong];
    const { status, stderr } = spawnSync(BINARY, ['serve', ...flags], { timeout: 20_000 });
    assert.equal(status, 2);
    assert.match(String(stderr), /--page-from .*index\.html/);
  }
});
