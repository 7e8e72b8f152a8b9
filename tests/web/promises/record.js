// Usage: node record.js NAME SOURCE_FOLDER BINARY. Keeps a release in tests/released/NAME, and cuts
// the earlier ones down to their databases.
import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';

import { RELEASED, openRelease, releases as earlier } from '../support/releases.js';
import { startServer } from '../support/server.js';
import { KINDS } from './databases.js';
import { FLAGS, sendDescribedRequests } from './requests.js';
import { fillSite } from './site.js';
import { readSurface, writeFunctionCheck } from './surface.js';

const COPIED = ['docs/bots/bot.sh', 'docs/bots/bot.py', 'tests/deploy/outsider.c'];
/** Each database, and the answers that it gave. */
const KEPT_FOR_GOOD = Object.entries(KINDS).flatMap(([kind, { file }]) => [file, `${kind}.json`]);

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
const server = await startServer({ binary, flags: FLAGS });
const description = await fetch(`${server.url}/openapi.json`);
writeFileSync(join(RELEASED, name, 'openapi.json'), await description.text());

const release = openRelease(name);
const keep = (file, value) => writeFileSync(release.path(file), `${format(value)}\n`);
const scratch = mkdtempSync(join(tmpdir(), 'morpion-'));
keep('requests.json', await sendDescribedRequests(server, release.api));
await server.close();
keep('surface.json', readSurface(source, binary));
writeFileSync(release.path('functions.c'), writeFunctionCheck(source, scratch));

for (const [kind, { file, create, save }] of Object.entries(KINDS)) {
  const server = await startServer({ binary, database: create(scratch), flags: FLAGS });
  keep(`${kind}.json`, await fillSite(server));
  await server.close();
  save(server.database, release.path(file));
}
rmSync(scratch, { recursive: true });

// Last, so that a recording which fails has deleted nothing.
for (const { path } of earlier) {
  for (const file of readdirSync(path('.'))) if (!KEPT_FOR_GOOD.includes(file)) rmSync(path(file));
}
