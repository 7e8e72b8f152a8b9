// What the author of an app meets: generated types, and compression.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';

import { call } from './support/checked_client.js';
import { DESCRIPTION_FILE } from './support/schemas.js';
import { startServer } from './support/server.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
let server;

before(async () => (server = await startServer()));
after(() => server.close());

test('a generated client compiles strictly, and plays both games', async (t) => {
  const cwd = await mkdtemp(join(tmpdir(), 'morpion-'));
  t.after(() => rm(cwd, { recursive: true }));
  await cp(here('typed'), cwd, { recursive: true });
  await symlink(here('node_modules'), join(cwd, 'node_modules'));
  await writeFile(join(cwd, 'package.json'), '{"type": "module"}');
  for (const [tool, ...words] of [
    ['openapi-typescript', DESCRIPTION_FILE, '-o', 'schema.d.ts'],
    ['tsc', '--strict', '--skipDefaultLibCheck', '--module', 'nodenext', '--types', 'openapi-fetch', 'client.ts'],
  ]) {
    const { status, stdout, stderr } = spawnSync(here(`node_modules/.bin/${tool}`), words, { cwd });
    assert.equal(status, 0, `${stdout}${stderr}`);
  }
  const { play } = await import(join(cwd, 'client.js'));
  assert.equal(await play(server.url, 'ultimate'), 'finished, 9 boards');
  assert.equal(await play(server.url, 'tempest'), 'finished, 9 tiles');
});

async function read(path, encoding) {
  const [answer] = await once(get(server.url + path, { headers: { 'Accept-Encoding': encoding } }), 'response');
  return { headers: answer.headers, bytes: await buffer(answer) };
}

test('gzip gives the same bytes, whatever their size', async () => {
  const { token } = (await call(server, 'register', 201)).body;
  for (let i = 0; i < 300; i++) {
    const { id } = (await call(server, 'createMatch', 201, { token, body: { game: 'ultimate', computer: 1, side: 'x' } })).body;
    await call(server, 'resignMatch', 200, { token, id });
  }
  const lists = ['matches?limit=3', 'matches?limit=200', 'export', 'export?format=csv', 'export?player=nobody', 'export?after_seq=999'];
  for (const path of ['/', '/openapi.json', ...lists.map((list) => `/v1/${list}`)]) {
    const [plain, packed] = [await read(path, 'gzip;q=0'), await read(path, 'br, gzip')];
    assert.deepEqual([plain, packed].map(({ headers }) => headers['content-encoding']), [undefined, 'gzip'], path);
    assert.equal(packed.headers.vary, 'Accept-Encoding');
    assert.ok(gunzipSync(packed.bytes).equals(plain.bytes), path);
  }
  assert.equal((await read('/healthz', 'gzip')).headers['content-encoding'], undefined);
});

test("a browser may keep the page's files, but asks after the page itself", async () => {
  const page = await read('/', '');
  const [script] = String(page.bytes).match(/\/web\/\w+\/main\.js/);
  assert.equal(page.headers['cache-control'], 'no-cache');
  assert.match((await read(script, '')).headers['cache-control'], /immutable/);
  assert.equal((await read('/web/main.js', '')).headers['cache-control'], 'no-cache');
});
