// Requests to the public API.
import { loseSession, session } from "./session.js";
import { backoffMs, noteServerDate, sleep } from "./time.js";

const TIMEOUT_MS = 12000;

/**
 * For a request that is safe to repeat and cannot wait. Giving up closes its connection, so this
 * soon gets through those that a network has dropped without a word.
 * @param {number} failures
 */
export const hurriedMs = (failures) => Math.min(TIMEOUT_MS, 2500 + 500 * failures);

/** A problem document, or the code `network` with status 0. */
export class ApiError extends Error {
  /** @param {number} status @param {Record<string, any>} problem */
  constructor(status, problem, retryAfterMs = 0) {
    super(problem.detail ?? problem.code);
    this.status = status;
    this.problem = problem;
    this.code = String(problem.code ?? "internal");
    this.retryAfterMs = retryAfterMs;
  }

  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/** @param {unknown} error */
export const isNotFound = (error) => error instanceof ApiError && error.code === "not_found";

/** For `catch`: gives null for what does not exist. @param {unknown} error */
export const unlessNotFound = (error) => (isNotFound(error) ? null : Promise.reject(error));

/**
 * @typedef {object} Options
 * @property {object} [body] A file goes as it is, and anything else as JSON.
 * @property {boolean} [asFile] Gives the answer as a Blob.
 * @property {string | null} [token] Instead of the session's.
 * @property {string} [key] An Idempotency-Key.
 * @property {number} [timeoutMs]
 */

/**
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, options = {}) {
  const { body, token = session()?.token, key, timeoutMs = TIMEOUT_MS } = options;
  let response, text;
  try {
    response = await fetch(`/v1${path}`, {
      method,
      headers: {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(body && !(body instanceof Blob) && { "Content-Type": "application/json" }),
        ...(key && { "Idempotency-Key": key }),
      },
      body: body instanceof Blob ? body : body && JSON.stringify(body),
      // A revalidated match would carry the clocks of its first answer. And a browser notes an
      // address on its disk before it learns that the answer to a token is not to be kept.
      cache: !token && /^\/(tournaments\/|site$)/.test(path) ? "no-cache" : "no-store",
      signal: AbortSignal.timeout(timeoutMs),
    });
    if (response.ok && options.asFile) return await response.blob();
    text = await response.text();
  } catch {
    throw new ApiError(0, { code: "network" });
  }
  noteServerDate(response.headers.get("Date"));
  if (response.ok) return text ? JSON.parse(text) : null;
  if (response.status === 401 && token) loseSession(token);
  // A proxy's error page is not JSON.
  const problem =
    text && response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : {};
  throw new ApiError(response.status, problem, 1000 * Number(response.headers.get("Retry-After")));
}

/**
 * Repeats a request that is safe to repeat, until it is answered or `signal` aborts.
 * @template T
 * @param {(failures: number) => Promise<T>} attempt
 * @param {AbortSignal} signal
 */
export async function persist(attempt, signal) {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt(failures);
    } catch (error) {
      if (!(error instanceof ApiError && error.passing)) throw error;
      await sleep(Math.max(error.retryAfterMs || 0, backoffMs(failures)), signal);
      if (signal.aborted) throw error;
    }
  }
}

/**
 * Repeats once a request whose answer was lost.
 * @template T
 * @param {() => Promise<T>} attempt
 */
export function twice(attempt) {
  return attempt().catch(async (error) => {
    if (error.status !== 0) throw error;
    await sleep(1000);
    return attempt();
  });
}

/**
 * A dead token was dropped with its 401, so a second try goes without it.
 * @param {string} method @param {string} path @param {Options} options
 */
export function requestAsAnyone(method, path, options) {
  return request(method, path, options).catch((error) => {
    if (error.status === 401 && !session()) return request(method, path, options);
    throw error;
  });
}

/** Leaves out what is null. @param {string} path @param {Record<string, unknown>} query */
export function withQuery(path, query) {
  const given = Object.entries(query).filter(([, value]) => value !== null && value !== undefined);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return given.length ? `${path}?${search}` : path;
}

/** @typedef {(path: string, query?: Record<string, unknown>) => Promise<any>} Reader Such as `get`. */

/** @param {string} path @param {Record<string, unknown>} [query] @param {number} [timeoutMs] */
export const get = (path, query = {}, timeoutMs) =>
  requestAsAnyone("GET", withQuery(path, query), { timeoutMs });

/** The position after `moves`, from the server's rules.
 * @param {string} game @param {{options: object, moves: string[]}} body */
export const replay = (game, body) =>
  requestAsAnyone("POST", `/games/${encodeURIComponent(game)}/replay`, { body });
