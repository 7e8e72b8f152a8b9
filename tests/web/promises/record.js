// Usage: node record.js NAME SOURCE_FOLDER BINARY. Keeps a release in tests/released/NAME.
import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';

import { RELEASED, openRelease } from '../support/releases.js';
import { startServer } from '../support/server.js';
import { KINDS } from './databases.js';
import { FLAGS, sendDescribedRequests } from './requests.js';
import { fillSite } from './site.js';
import { readSurface, writeFunctionCheck } from './surface.js';

const COPIED = [
  'api/openapi.json',
  'docs/bots/bot.sh',
  'docs/bots/bot.py',
  'tests/deploy/outsider.c',
];

/** One line for each member, down to the second level. */
function format(value, depth = 2) {
  if (!depth || typeof value !== 'object') return JSON.stringify(value);
  const isList = Array.isArray(value);
  const lines = Object.entries(value).map(
    ([name, member]) => (isList ? '' : `${JSON.stringify(name)}: `) + format(member, depth - 1),
  );
  return `${isList ? '[' : '{'}\n${lines.join(',\n')}\n${isList ? ']' : '}'}`;
}

const [name, source, binary] = process.argv.slice(2);
assert.ok(binary, 'usage: node record.js NAME SOURCE_FOLDER BINARY');
mkdirSync(RELEASED, { recursive: true });
mkdirSync(join(RELEASED, name)); // which fails if the release is recorded already
for (const file of COPIED) copyFileSync(join(source, file), join(RELEASED, name, basename(file)));

const release = openRelease(name);
const keep = (file, value) => writeFileSync(release.path(file), `${format(value)}\n`);
const scratch = mkdtempSync(join(tmpdir(), 'morpion-'));
keep('surface.json', readSurface(source, binary));
writeFileSync(release.path('functions.c'), writeFunctionCheck(source, scratch));

for (const [kind, { file, create, save }] of Object.entries(KINDS)) {
  const server = await startServer({ binary, database: create(scratch), flags: FLAGS });
  keep(`${kind}.json`, await fillSite(server));
  await server.close();
  save(server.database, release.path(file));
}

const server = await startServer({ binary, flags: FLAGS });
keep('requests.json', await sendDescribedRequests(server, release.api));
await server.close();
rmSync(scratch, { recursive: true });
