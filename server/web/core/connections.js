// Gets past connections that have died without a word, as they do when a phone changes networks.
//
// A browser keeps up to six to a host, and gives each request to one that is idle, dead or not. Only
// giving up on a request closes its connection. Trying again and again would wait six times over, so
// six requests go at once: they take up all the idle ones, and the browser must open a new one.
import { ApiError } from "./api.js";
import { Channel } from "./channel.js";
import { sleep } from "./time.js";

const CONNECTIONS = 6;
const CLEARING_MS = 5000;
const LEAST_PATIENCE_MS = 1000;
/** Less than a hurried request is given, or that would fail first and leave the others dead. */
const MOST_PATIENCE_MS = 2000;

/** The streams are probably dead too, and must give up their places. @type {Channel<void>} */
export const stalls = new Channel();

/** @type {Promise<void> | null} */
let clearing = null;
/** How long the last urgent answer took, so that a slow network is not taken for a dead one. */
let answerMs = 0;

async function openNewConnection() {
  const others = new AbortController();
  const { signal } = others;
  const ask = () => fetch("/web/icon.svg", { method: "HEAD", cache: "no-store", signal });
  const anyAnswer = Promise.any(Array.from({ length: CONNECTIONS }, ask)).catch(() => undefined);
  await Promise.race([anyAnswer, sleep(CLEARING_MS, signal)]);
  others.abort();
  clearing = null;
}

export const clearConnections = () => (clearing ??= openNewConnection());

/** A stream that opened meanwhile could take a dead connection, or the only place that is free. */
export const afterClearing = () => clearing;

/**
 * For a request that is safe to repeat, and that a clock may be waiting for. If its answer is late,
 * it is made again on a new connection, and the first answer to either counts.
 * @template T
 * @param {() => Promise<T>} attempt
 * @returns {Promise<T>}
 */
export async function urgently(attempt) {
  async function timed() {
    const began = performance.now();
    const answer = await attempt();
    answerMs = performance.now() - began;
    return answer;
  }
  const first = timed();
  const answered = new AbortController();
  const noteAnswer = () => answered.abort();
  first.then(noteAnswer, noteAnswer);
  await sleep(Math.min(MOST_PATIENCE_MS, LEAST_PATIENCE_MS + 2 * answerMs), answered.signal);
  if (answered.signal.aborted) return first;
  const second = clearConnections().then(timed);
  stalls.send();
  /** @param {Promise<T>} one @param {Promise<T>} other */
  const unlessLost = (one, other) =>
    one.catch((error) => (error instanceof ApiError && !error.status ? other : one));
  return Promise.race([unlessLost(first, second), unlessLost(second, first)]);
}
