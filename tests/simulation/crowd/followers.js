// Those who keep something of the site on their own machines. A restore does not take them back.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

import { BINARY } from '../../web/support/server.js';
import { fault } from '../checks/fault.js';
import { ADMIN } from '../client.js';
import { isOver } from '../model/shapes.js';
import { execute } from '../world/databases.js';

const MOST_APPS = 5;

/** A copy of the export, kept by `changed_after` as docs/histories.md says. */
class Copy {
  what = 'a copy';
  records = new Map();
  #lastChange = 0;

  constructor(filters) {
    this.filters = filters;
  }

  async update({ client }) {
    const values = { ...this.filters, changed_after: this.#lastChange };
    const { ok, body, headers } = await client.ask(ADMIN, 'exportMatches', values);
    if (!ok) return;
    for (const record of body) this.records.set(record.id, record);
    this.#lastChange = Number(headers.get('Morpion-Last-Change'));
    // All that outlived a restore has come again, with a higher number.
    const restoredAfter = Number(headers.get('Morpion-Restored-After'));
    for (const { id, change } of this.records.values())
      if (change <= restoredAfter) this.records.delete(id);
  }
}

/** A file kept by `morpion pull`. */
class PulledCopy {
  what = 'a pulled file';
  filters = {};
  records = new Map();

  async update(run) {
    const file = join(run.world.folder, 'pulled.ndjson');
    const { url } = run.world.servers.at(-1);
    await execute(BINARY, ['pull', '--server', url, '--token', ADMIN.token, '--to', file]);
    const lines = (await readFile(file, 'utf8')).split('\n').filter(Boolean);
    this.records = new Map(
      lines.map((line) => JSON.parse(line)).map((record) => [record.id, record]),
    );
    if (this.records.size < lines.length) run.fail(fault('a pulled file has a match twice', file));
  }
}

/** A player's app, kept by `/v1/me/sync` as docs/clients.md says. */
class App {
  matches = new Map();
  tournaments = new Map();
  /** The ids of what was over when it first synced, which it is not promised. */
  before = new Set();
  #cursor;

  /** Tells whether it is now up to date. */
  async update(client, caller) {
    const isFirst = !this.#cursor;
    const came = new Set();
    for (let more = true; more;) {
      const { ok, body } = await client.ask(
        caller,
        'sync',
        this.#cursor ? { cursor: this.#cursor } : {},
      );
      if (body?.code === 'site_restored') return this.#startAfresh(client, caller);
      if (!ok) return false;
      for (const match of body.matches) {
        if (!(this.matches.get(match.id)?.version > match.version))
          this.matches.set(match.id, match);
      }
      for (const tournament of body.tournaments) this.tournaments.set(tournament.id, tournament);
      for (const { id } of [...body.matches, ...body.tournaments]) came.add(id);
      ({ next_cursor: this.#cursor, more } = body);
    }
    for (const kept of [this.matches, this.tournaments]) {
      for (const one of kept.values()) if (!isOver(one) && !came.has(one.id)) kept.delete(one.id);
    }
    if (isFirst) await this.#noteWhatIsOver(client);
    return true;
  }

  #startAfresh(client, caller) {
    this.#cursor = undefined;
    this.matches.clear();
    this.tournaments.clear();
    return this.update(client, caller);
  }

  async #noteWhatIsOver(client) {
    const matches = await client.readAll(ADMIN, 'listMatches', { limit: 200 });
    const tournaments = await client.readTournaments();
    this.before = new Set([...matches, ...tournaments].filter(isOver).map(({ id }) => id));
  }
}

/** A browser's cache. */
class Cache {
  #entries = new Map();

  async keep(client, id, values) {
    const { ok, body, headers } = await client.ask(ADMIN, id, values);
    if (ok)
      this.#entries.set(JSON.stringify([id, values]), {
        id,
        values,
        body,
        tag: headers.get('ETag'),
      });
  }

  /** Gives each entry that the server calls unchanged, with a `fresh` body. It forgets the others. */
  async compare(client) {
    const unchanged = [];
    for (const [key, entry] of this.#entries) {
      const { status } = await client.ask(ADMIN, entry.id, {
        ...entry.values,
        'If-None-Match': entry.tag,
      });
      if (status === 304)
        unchanged.push({ ...entry, fresh: await client.read(ADMIN, entry.id, entry.values) });
      else this.#entries.delete(key);
    }
    return unchanged;
  }
}

export class Followers {
  cache = new Cache();
  /** What webhooks have brought, as "KEY TYPE ID". */
  messages = new Set();
  copies = [
    new PulledCopy(),
    new Copy({}),
    new Copy({ rated: true }),
    new Copy({ game: 'tempest' }),
  ];
  /** By player's id. */
  apps = new Map();
  /** Each `seq` and each `change` that was ever seen, with the result that had it. */
  numbers = new Map();
  /** Each token and each code that was ever shown. */
  credentials = new Set();
  /** Each puzzle as it was first shown: by its id, and a day's also by "GAME DAY". */
  puzzles = new Map();
  /** The browsers of the push service. */
  phones = [];
}

async function updateCopy(scene, kind) {
  const copy = scene.random.pick(scene.run.followers.copies.filter((one) => one instanceof kind));
  scene.reserve({ id: copy });
  await copy.update(scene.run);
}

async function openApp(scene) {
  const { apps } = scene.run.followers;
  const inUse = scene.players.filter((player) => apps.has(player.id) && scene.model.isAble(player));
  const player = scene.reserve(
    inUse.length < MOST_APPS ? scene.player() : scene.random.pick(inUse),
  );
  if (!apps.has(player.id)) apps.set(player.id, new App());
  await apps.get(player.id).update(scene.run.client, scene.as(player));
}

async function fillCache(scene) {
  const { client, followers } = scene.run;
  await followers.cache.keep(client, 'getMatch', { id: scene.match().id });
  const { id } = scene.tournament();
  for (const operation of ['getTournament', 'getStandings', 'listRounds'])
    await followers.cache.keep(client, operation, { id });
}

export const FOLLOWING = {
  fillCache: { weight: 3, act: fillCache },
  updateCopy: { weight: 3, act: (scene) => updateCopy(scene, Copy) },
  // Alone, since it could not follow a server that is killed to its new port.
  pull: { weight: 1, alone: true, act: (scene) => updateCopy(scene, PulledCopy) },
  openApp: { weight: 5, act: openApp },
};
