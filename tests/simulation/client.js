// The one way to the servers. Every answer and every event goes through the checks, into the model
// and into the log.
import { AssertionError } from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';

import { send } from '../web/support/checked_client.js';
import { operations } from '../web/support/schemas.js';
import { fault } from './checks/fault.js';
import { findActs } from './model/acts.js';
import { now } from './model/facts.js';
import { ADMIN_TOKEN } from './world/world.js';

/** A caller has a `name` for the log, and may have a `token` and a `player`'s id. */
export const ADMIN = { name: 'the admin', token: ADMIN_TOKEN };
export const NOBODY = { name: 'nobody' };

const ATTEMPTS = 8;
const PATIENCE_MS = 60_000;
const MOST_WAITERS = 16;
const LOST_CONNECTION = ['ECONNRESET', 'ECONNREFUSED', 'EPIPE', 'ABORT_ERR'];

/** As "Retries" in docs/api.md allows. */
const isSafeToRepeat = ({ id, values, caller }) =>
  operations.get(id).method === 'GET' ||
  operations.get(id).path.startsWith('/v1/hosts') ||
  ('Idempotency-Key' in values && caller.player) ||
  values.body?.ply >= 0;

export class Client {
  #run;
  #random;
  /** The streams and long polls that are open, oldest first. */
  #waiters = new Set();

  constructor(run, random) {
    this.#run = run;
    this.#random = random;
  }

  /**
   * Sends a request, and gives the exchange: its `span`, `ok`, and any `status`, `body` and `headers`.
   * `claims` are the facts that it would make so, each with its value, and `mayClaim` those that it
   * might. `about` are further ids that it concerns. `showsThePast` is for an answer that need not
   * show a match as it is now. `text` is what a file in the body says.
   */
  async ask(
    caller,
    id,
    values = {},
    { claims = [], mayClaim = [], about = [], showsThePast, text, signal } = {},
  ) {
    const { model, world, log, tally, texts } = this.#run;
    const span = { sent: now(), answered: Infinity, outcome: 'pending' };
    const asked = { sent: span.sent, steadyMs: world.time.steadyMs() };
    const exchange = { caller, id, values, span, about, showsThePast, text };
    for (const [fact, value] of claims) model.facts.claim(fact, value, span);
    for (const [fact, value] of mayClaim) model.facts.claim(fact, value, span, false);
    log.add(exchange);
    texts.learn(exchange);

    const wasLost = await this.#deliver(exchange, signal);
    span.answered = now();
    exchange.ok = exchange.status < 300;
    span.outcome = exchange.ok ? 'done' : wasLost ? 'unknown' : 'refused';
    if (exchange.ok) tally.count(id);
    exchange.mayModerate = model.mayModerate(caller, span);
    model.acts.push(...findActs(this.#run, exchange));
    if (!exchange.status) return exchange;

    this.#run.check('onAnswer', exchange);
    if (!showsThePast) model.learn(exchange.body, asked);
    return exchange;
  }

  /** Repeats a request while that is safe. Tells whether some attempt's effect is unknown. */
  async #deliver(exchange, signal) {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const answer = await this.#attempt(exchange, signal);
      Object.assign(exchange, answer);
      if (answer?.status <= 500) return attempt > 0 || answer.status === 500;
      if (signal || !isSafeToRepeat(exchange)) break;
      await sleep(10 * 2 ** attempt);
    }
    return true;
  }

  async #attempt({ caller, id, values }, signal = AbortSignal.timeout(PATIENCE_MS)) {
    const server = await this.#run.world.serverFor(this.#random);
    try {
      return await send(server, id, { ...values, token: caller.token, signal });
    } catch (error) {
      this.#explain(error, id, [caller.player, values.id]);
      return null;
    }
  }

  /** A lost connection is no fault. If a crash caused it, that shows when the server is ended. */
  #explain(error, id, about) {
    if (error instanceof AssertionError || error instanceof SyntaxError)
      this.#run.fail(fault(`${id} departs from the API's description`, error.message, ...about));
    else if (error.cause?.name === 'TimeoutError')
      this.#run.fail(fault(`${id} is never answered`, `waited ${PATIENCE_MS} ms`, ...about));
    else if (!LOST_CONNECTION.includes(error.code)) throw error;
  }

  /** For what must be readable. Gives the body. */
  async read(caller, id, values) {
    const { ok, status, body } = await this.ask(caller, id, values);
    if (!ok) throw new Error(`${id} ${JSON.stringify(values)} gives ${status} ${body?.detail}`);
    return body;
  }

  /** All the pages of a list. */
  async readAll(caller, id, values) {
    const { items, next_cursor: cursor } = await this.read(caller, id, values);
    return cursor ? [...items, ...(await this.readAll(caller, id, { ...values, cursor }))] : items;
  }

  /** As the admin, whose list has the hidden ones only if it is asked for those. */
  async readTournaments(values) {
    const read = (hidden) =>
      this.readAll(ADMIN, 'listTournaments', { ...values, hidden, limit: 200 });
    return (await Promise.all([read(false), read(true)])).flat();
  }

  /** Opens a stream or a long poll, which goes on behind the steps that follow. */
  wait(caller, id, values = {}) {
    if (this.#waiters.size >= MOST_WAITERS) [...this.#waiters][0].controller.abort();
    const controller = new AbortController();
    const opened = this.ask(caller, id, values, { signal: controller.signal });
    const waiter = { caller, id, values, controller, latest: new Map() };
    waiter.closed = opened
      .then((exchange) => exchange.ok && exchange.body && this.#listen(waiter, exchange))
      .catch((error) => this.#explain(error, id, [caller.player, values.id]))
      .catch((error) => this.#run.giveUp(error))
      .finally(() => this.#waiters.delete(waiter));
    this.#waiters.add(waiter);
    return opened;
  }

  async #listen(waiter, { caller, id, span, body }) {
    waiter.isOpen = true;
    const events = body[Symbol.asyncIterator] ? body : [{ data: body }];
    for await (const { data } of events) {
      this.#run.check('onNews', { listener: caller, by: id, after: span.sent, body: data });
      this.#run.model.learn(data);
      waiter.latest.set(data.id, data);
    }
  }

  /** Each has its `caller`, its operation's `id` and `values`, and the `latest` of each match. */
  get openStreams() {
    return [...this.#waiters].filter(
      ({ isOpen, controller }) => isOpen && !controller.signal.aborted,
    );
  }

  async hangUp() {
    const waiters = [...this.#waiters];
    for (const { controller } of waiters) controller.abort();
    await Promise.all(waiters.map(({ closed }) => closed));
  }

  /** A server looks at its clocks when something wakes it. */
  async wakeServers() {
    const wake = (server) =>
      send(server, 'getHealth').catch((error) => this.#explain(error, 'getHealth', []));
    await Promise.all(this.#run.world.servers.map(wake));
  }
}
