// The real binary, on a database of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const BINARY =
  process.env.MORPION_BINARY ?? fileURLToPath(new URL('../../../build/morpion', import.meta.url));
const PATIENCE_MS = 20_000;

class Server {
  /** As `http://127.0.0.1:PORT`. It stays the same across restarts. */
  url = '';
  /** A path or a URL. */
  database;
  #directory;
  #options;
  #running = null;

  constructor(directory, options) {
    this.database = options.database ?? join(directory, 'morpion.db');
    this.#directory = directory;
    this.#options = options;
  }

  /** Starts the server, after stopping it if it runs. */
  async restart() {
    await this.stop();
    const address = this.url ? new URL(this.url).host : '127.0.0.1:0';
    const { binary = BINARY, flags = [], rateLimit = false, environment } = this.#options;
    const words = ['serve', '--listen', address, '--db', this.database, ...flags];
    const child = spawn(binary, rateLimit ? words : [...words, '--no-rate-limit'], {
      env: { ...process.env, ...environment },
    });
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

  /** Sends a signal that does not end it, such as SIGSTOP. */
  signal(name) {
    this.#running.child.kill(name);
  }

  /** Stops the server and removes the database that it made. */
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

/**
 * The caller must `close` it. The options are `flags` of `morpion serve`, `rateLimit`, and another
 * `binary`, `database` or further `environment`.
 */
export async function startServer(options = {}) {
  const server = new Server(await mkdtemp(join(tmpdir(), 'morpion-')), options);
  await server.restart();
  return server;
}
