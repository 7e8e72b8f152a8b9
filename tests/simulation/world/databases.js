// A site's database, of either kind: its backups, and its part in the passing of time.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { copyFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';

import { BINARY } from '../../web/support/server.js';

export const execute = promisify(execFile);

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
