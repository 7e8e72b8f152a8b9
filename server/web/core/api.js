// Requests to the public API.
import { session, setSession } from "./session.js";
import { backoffMs, sleep } from "./time.js";

const TIMEOUT_MS = 12000;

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

/**
 * @typedef {object} Options
 * @property {object} [body]
 * @property {string | null} [token] Instead of the session's.
 * @property {string} [key] An Idempotency-Key.
 */

/**
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, { body, token = session()?.token, key } = {}) {
  let response, text;
  try {
    response = await fetch(`/v1${path}`, {
      method,
      headers: {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(body && { "Content-Type": "application/json" }),
        ...(key && { "Idempotency-Key": key }),
      },
      body: body && JSON.stringify(body),
      // A revalidated match would carry the clocks of its first answer.
      cache: "no-store",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    text = await response.text();
  } catch {
    throw new ApiError(0, { code: "network" });
  }
  if (response.ok) return text ? JSON.parse(text) : null;
  if (response.status === 401 && token && token === session()?.token) setSession(null);
  // A proxy's error page is not JSON.
  const problem =
    text && response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : {};
  throw new ApiError(response.status, problem, 1000 * Number(response.headers.get("Retry-After")));
}

/**
 * Repeats a request that is safe to repeat, until it is answered or `signal` aborts.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {AbortSignal} signal
 */
export async function persist(attempt, signal) {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof ApiError && error.passing)) throw error;
      await sleep(Math.max(error.retryAfterMs || 0, backoffMs(failures)), signal);
      if (signal.aborted) throw error;
    }
  }
}

/**
 * A dead token was dropped with its 401, so a second try goes without it.
 * @template T
 * @param {() => Promise<T>} attempt
 */
function despiteDeadToken(attempt) {
  return attempt().catch((error) => {
    if (error.status === 401 && !session()) return attempt();
    throw error;
  });
}

/** @param {string} path @param {Record<string, unknown>} [query] */
export function get(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== null && value !== undefined);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return despiteDeadToken(() => request("GET", given.length ? `${path}?${search}` : path));
}

/** @type {Promise<void> | null} */
let registering = null;

async function registerGuest() {
  try {
    const { id, name, token } = await request("POST", "/players");
    setSession({ id, name, token });
  } finally {
    registering = null;
  }
}

/**
 * Posts as the player, who becomes a guest if need be.
 * @param {string} path
 * @param {object} [body]
 * @param {string} [key]
 */
export function post(path, body, key) {
  return despiteDeadToken(async () => {
    if (!session()) await (registering ??= registerGuest());
    return request("POST", path, { body, key });
  });
}

/**
 * Posts what must happen once, even if an answer is lost.
 * @param {string} path
 * @param {object} body
 */
export function create(path, body) {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return post(path, body, key).catch(async (error) => {
    if (error.status !== 0) throw error;
    await sleep(1000);
    return post(path, body, key);
  });
}
