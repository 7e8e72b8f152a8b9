// Keeping a database of either kind in a file, and making it anew from that.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const psql = (url, ...words) =>
  execFileSync('psql', [url, '--no-psqlrc', '--quiet', '--set=ON_ERROR_STOP=1', ...words]);

function newPostgresql() {
  const { TEST_POSTGRESQL_URL: server } = process.env;
  assert.ok(server, 'TEST_POSTGRESQL_URL is not set, as ./run would');
  const name = `promises_${randomBytes(6).toString('hex')}`;
  psql(server, `--command=CREATE DATABASE ${name}`);
  return Object.assign(new URL(server), { pathname: name }).href;
}

function dump(url, file) {
  const script = execFileSync('pg_dump', [url, '--no-owner', '--no-privileges'], {
    encoding: 'utf8',
  });
  // Without the lines that belong to one version of PostgreSQL.
  writeFileSync(
    file,
    script.replace(/^(--( .*)?|\\(un)?restrict .*|SET (?!client_enc).*)?\n/gm, ''),
  );
}

/** `create` names an empty database. `save` needs its server to have stopped. */
export const KINDS = {
  sqlite: {
    file: 'site.sqlite',
    create: (folder) => join(folder, `${randomBytes(6).toString('hex')}.db`),
    save: (path, file) => copyFileSync(path, file),
    load: (path, file) => copyFileSync(file, path),
  },
  postgresql: {
    file: 'site.pgdump',
    create: newPostgresql,
    save: dump,
    load: (url, file) => psql(url, `--file=${file}`),
  },
};
