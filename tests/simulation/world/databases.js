// A site's database, of either kind: its backups, and its part in the passing of time.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { copyFile, readFile, readdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';

import { BINARY } from '../../web/support/server.js';

export const execute = promisify(execFile);

/** Runs a command of the binary's, with further variables. */
export const morpion = (words, environment) =>
  execute(BINARY, words, { env: { ...process.env, ...environment } });

const PSQL_FLAGS = ['--no-psqlrc', '--quiet', '--tuples-only', '--set=ON_ERROR_STOP=1'];
// As POSTGRES_WRITE_LOCK in db/postgres_link.h.
const TAKE_WRITE_LOCK = "SELECT pg_advisory_xact_lock('site'::regclass::oid::integer, 1)";

class Sqlite {
  serverCount = 1;

  constructor(folder) {
    this.address = join(folder, 'site.db');
  }

  async create() {}

  async backUp(file) {
    await execute(BINARY, ['backup', '--db', this.address, '--to', file]);
  }

  async backUpStopped(file) {
    await copyFile(this.address, file);
  }

  async restore(file) {
    await this.remove();
    await copyFile(file, this.address);
  }

  async restoreByCommand(file, environment) {
    await morpion(['restore', '--from', file, '--db', this.address], environment);
    // As docs/operating.md advises. A later restore would read it too.
    for (const name of await readdir(dirname(this.address)))
      if (name.includes('.replaced-')) await rm(join(dirname(this.address), name));
  }

  /** All that is stored, as one text. */
  async dump() {
    const read = (ending) => readFile(this.address + ending, 'latin1').catch(() => '');
    return (await Promise.all(['', '-wal'].map(read))).join();
  }

  async passTime(_seconds, shiftClocks) {
    shiftClocks();
  }

  async remove() {
    for (const ending of ['', '-wal', '-shm']) await rm(this.address + ending, { force: true });
  }
}

/** A schema of its own, in the PostgreSQL that `./run` has started. */
class Postgresql {
  serverCount = 2;
  #schema = `simulation_${randomBytes(6).toString('hex')}`;

  constructor() {
    const { TEST_POSTGRESQL_URL: server } = process.env;
    assert.ok(server, 'TEST_POSTGRESQL_URL is not set, as ./run would');
    this.address = `${server}?options=-csearch_path%3D${this.#schema}`;
  }

  #psql(...words) {
    return execute('psql', [this.address, ...PSQL_FLAGS, ...words]);
  }

  async create() {
    await this.#psql(`--command=CREATE SCHEMA ${this.#schema}`);
  }

  async backUp(file) {
    await execute('pg_dump', [this.address, `--schema=${this.#schema}`, `--file=${file}`]);
  }

  backUpStopped(file) {
    return this.backUp(file);
  }

  async restore(file) {
    await this.remove();
    await this.#psql('--single-transaction', `--file=${file}`);
  }

  /** The dump names its schema, so the one that it replaces makes way. */
  async restoreByCommand(file, environment) {
    const replaced = `${this.#schema}_replaced`;
    await this.#psql(`--command=ALTER SCHEMA ${this.#schema} RENAME TO ${replaced}`);
    try {
      await this.#psql('--single-transaction', `--file=${file}`);
      const old = this.address.replace(this.#schema, replaced);
      await morpion(['restore', '--db', this.address, '--replaces', old], environment);
    } finally {
      await this.#psql(`--command=DROP SCHEMA ${replaced} CASCADE`);
    }
  }

  async dump() {
    const words = [this.address, `--schema=${this.#schema}`, '--data-only'];
    return (await execute('pg_dump', words, { maxBuffer: Infinity })).stdout;
  }

  /** The play clock is the database's here. No server may write while only one of the two has moved. */
  async passTime(seconds, shiftClocks) {
    const psql = spawn('psql', [this.address, ...PSQL_FLAGS], {
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    const closed = once(psql, 'close');
    psql.stdin.write(`BEGIN; ${TAKE_WRITE_LOCK};\n`);
    await Promise.race([once(psql.stdout, 'data'), closed]);
    shiftClocks();
    psql.stdin.end(`UPDATE site SET play_clock_ms = play_clock_ms + ${seconds * 1000}; COMMIT;\n`);
    assert.equal((await closed)[0], 0, 'psql could not move the play clock');
  }

  async remove() {
    await this.#psql(`--command=DROP SCHEMA IF EXISTS ${this.#schema} CASCADE`);
  }
}

export const DATABASES = { sqlite: Sqlite, postgresql: Postgresql };
