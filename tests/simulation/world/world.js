// The servers of one site, with their database and their time.
import { mkdtemp, rm } from 'node:fs/promises';
import { Agent } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { startServer } from '../../web/support/server.js';
import { DATABASES } from './databases.js';
import { fetchThrough } from './fetch.js';
import { Time } from './time.js';

export const ADMIN_TOKEN = 'the-admin-token-of-the-simulation';
export const isAdmin = ({ token }) => token === ADMIN_TOKEN;

export class World {
  /** Those that run. Each start takes a new port, since another program may have taken the old one. */
  servers = [];
  /** Settles once they all run again. */
  repaired = Promise.resolve();
  #options;

  static async create(plan) {
    const world = new World(plan, await mkdtemp(join(tmpdir(), 'simulation-')));
    await world.database.create();
    return world;
  }

  constructor(plan, folder) {
    this.folder = folder;
    this.time = new Time(folder);
    this.database = new DATABASES[plan.database](folder);
    this.#options = {
      database: this.database.address,
      environment: this.time.environment,
      rateLimit: plan.rateLimit,
      flags: [
        ...['--admin-token', ADMIN_TOKEN],
        ...(plan.membersOnly ? ['--members-only'] : []),
        ...(plan.webhooks ? ['--webhook-allow', '127.0.0.1'] : []),
        ...['--push-allow', '127.0.0.1'],
        ...(plan.push ? ['--public-url', 'https://games.example'] : []),
      ],
    };
  }

  /** Starts as many as are missing. */
  async start() {
    while (this.servers.length < this.database.serverCount) {
      const server = await startServer(this.#options);
      server.fetch = fetchThrough(new Agent({ keepAlive: true }));
      this.servers.push(server);
    }
  }

  /** Ends them by `stop` or by `kill`. It throws if one of them had crashed, or exits badly. */
  async end(how, servers = this.servers) {
    this.servers = this.servers.filter((server) => !servers.includes(server));
    await Promise.all(servers.map((server) => server[how]().finally(() => server.close())));
  }

  /** Ends them, does something `meanwhile`, and starts them again. */
  interrupt(how, { servers, meanwhile } = {}) {
    this.repaired = this.end(how, servers)
      .then(meanwhile)
      .then(() => this.time.doubtDate())
      .then(() => this.start());
    return this.repaired;
  }

  /** One that runs, as a balancer would choose it. If none does, this waits. */
  async serverFor(random) {
    if (!this.servers.length) await this.repaired;
    return random.pick(this.servers);
  }

  /** Time goes by while the site is up. */
  passTime(seconds) {
    return this.database.passTime(seconds, () =>
      this.time.shift({ date: seconds, steady: seconds }),
    );
  }

  async close() {
    try {
      await this.end('stop');
    } finally {
      await this.database.remove();
      await rm(this.folder, { recursive: true });
    }
  }
}
