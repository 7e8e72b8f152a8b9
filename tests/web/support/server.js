// The real binary, on a database of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const BINARY =
  process.env.MORPION_BINARY ?? fileURLToPath(new URL('../../../build/morpion', import.meta.url));
const PATIENCE_MS = 20_000;

class Server {
  /** As `http://127.0.0.1:PORT`. It stays the same across restarts. */
  url = '';
  #directory;
  #flags;
  #running = null;

  constructor(directory, flags) {
    this.#directory = directory;
    this.#flags = flags;
  }

  /** Starts the server, after stopping it if it runs. */
  async restart() {
    await this.stop();
    const address = this.url ? new URL(this.url).host : '127.0.0.1:0';
    const database = join(this.#directory, 'morpion.db');
    const child = spawn(BINARY, ['serve', '--listen', address, '--db', database, ...this.#flags]);
    const abandon = () => child.kill('SIGKILL');
    process.once('exit', abandon);
    let log = '';
    child.stderr.on('data', (text) => (log += text));
    const ended = once(child, 'close').then(([status, signal]) => {
      process.off('exit', abandon);
      return { outcome: signal ?? status, log };
    });
    const watchdog = setTimeout(abandon, PATIENCE_MS);
    const [line] = await Promise.race([
      once(createInterface(child.stdout), 'line'),
      ended.then(() => []),
    ]).finally(() => clearTimeout(watchdog));
    if (!line) throw new Error(`the server did not start:\n${log}`);
    this.url = line.replace('listening on ', '');
    this.#running = { child, ended };
  }

  /** Sends SIGTERM, and fails unless the server then exits with 0. */
  stop() {
    return this.#end('SIGTERM', 0);
  }

  kill() {
    return this.#end('SIGKILL', 'SIGKILL');
  }

  /** Stops the server and removes its database. */
  async close() {
    await this.stop().finally(() => rm(this.#directory, { recursive: true, force: true }));
  }

  async #end(signal, expected) {
    if (!this.#running) return;
    const { child, ended } = this.#running;
    this.#running = null;
    child.kill(signal);
    const watchdog = setTimeout(() => child.kill('SIGKILL'), PATIENCE_MS);
    const { outcome, log } = await ended.finally(() => clearTimeout(watchdog));
    if (outcome !== expected) throw new Error(`the server ended with ${outcome}:\n${log}`);
  }
}

/** The caller must `close` it. `flags` are further flags of `morpion serve`. */
export async function startServer({ flags = [], rateLimit = false } = {}) {
  const directory = await mkdtemp(join(tmpdir(), 'morpion-'));
  const server = new Server(directory, rateLimit ? flags : ['--no-rate-limit', ...flags]);
  await server.restart();
  return server;
}
