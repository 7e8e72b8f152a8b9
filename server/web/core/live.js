// Keeps matches fresh. A browser allows six connections to a host across all of its tabs, so a tab
// holds one stream at most, and polls instead while it is hidden.
import { get, request } from "./api.js";
import { Channel } from "./channel.js";
import { myMatches, publish } from "./matches.js";
import { session, sessionChanges, setSession } from "./session.js";
import { backoffMs, sleep } from "./time.js";

/** The server pings every 10 s, so a longer silence is a connection that died unnoticed. */
const SILENCE_MS = 25000;
const POLL_MS = 5000;

/** @type {Channel<boolean>} */
export const connectionChanges = new Channel();

/** The match on the screen. @type {{id: string, spectating: boolean} | null} */
let shown = null;
let connection = new AbortController();

/** @param {{id: string, spectating: boolean} | null} match */
export function follow(match) {
  const before = spectated();
  shown = match;
  if (spectated() !== before) reconnect();
}

const spectated = () => (shown?.spectating ? shown.id : null);

/**
 * Reads what no stream will tell: matches that changed or ended meanwhile.
 * @param {Set<string>} [fresh]
 */
async function reread(fresh) {
  const ids = new Set([...(shown ? [shown.id] : []), ...myMatches.keys()]);
  for (const id of ids) if (!fresh?.has(id)) publish(await get(`/matches/${id}`));
}

async function pollOnce() {
  const name = session()?.name;
  const queries = name ? [{ player: name, status: "active" }, { invited: name }] : [];
  const fresh = new Set();
  for (const query of queries)
    for (const match of (await get("/matches", query)).items) fresh.add(publish(match).id);
  await reread(fresh);
}

/** @param {AbortSignal} signal */
async function keepPolling(signal) {
  for (await sleep(POLL_MS, signal); !signal.aborted; await sleep(POLL_MS, signal))
    await pollOnce().catch(() => undefined);
}

/** Unless someone else has signed in meanwhile. @param {string} token @param {object} changes */
function amend(token, changes) {
  const now = session();
  if (now?.token === token) setSession({ ...now, ...changes });
}

/**
 * Resolves when the stream breaks.
 * @param {string} url
 * @param {AbortSignal} signal
 * @returns {Promise<'refused' | 'failed' | 'ended'>}
 */
function stream(url, signal) {
  return new Promise((resolve) => {
    const source = new EventSource(url);
    let opened = false;
    let watchdog = setTimeout(end, SILENCE_MS);
    function end() {
      const refused = source.readyState === EventSource.CLOSED;
      source.close();
      clearTimeout(watchdog);
      signal.removeEventListener("abort", end);
      if (opened) resolve("ended");
      else resolve(refused ? "refused" : "failed");
    }
    function heard() {
      clearTimeout(watchdog);
      watchdog = setTimeout(end, SILENCE_MS);
    }
    signal.addEventListener("abort", end);
    source.addEventListener("error", end);
    source.addEventListener("ping", heard);
    source.addEventListener("match", (event) => {
      heard();
      publish(JSON.parse(event.data));
    });
    source.addEventListener("open", () => {
      opened = true;
      connectionChanges.send(true);
      reread().catch(end);
    });
  });
}

/** @param {AbortSignal} signal */
async function streamOnce(signal) {
  const id = spectated();
  const player = session();
  if (id || !player) return stream(`/v1/matches/${id}/events`, signal);
  let token = player.eventsToken;
  if (!token) {
    token = (await request("POST", "/tokens", { body: { scope: "events" } })).token;
    amend(player.token, { eventsToken: token });
  }
  if (signal.aborted) return "ended";
  const outcome = await stream(`/v1/me/events?access_token=${token}`, signal);
  // EventSource hides the status, and an ended token is the one cause that waiting cannot cure.
  if (outcome === "refused") {
    const refusal = await request("HEAD", "/me/events", { token }).catch((error) => error);
    if (refusal?.status === 401) amend(player.token, { eventsToken: undefined });
  }
  return outcome;
}

/** @param {AbortSignal} signal */
async function keepStreaming(signal) {
  for (let failures = 0; !signal.aborted; await sleep(backoffMs(failures), signal)) {
    const outcome = await streamOnce(signal).catch(() => "failed");
    if (signal.aborted) return;
    failures = outcome === "ended" ? 0 : failures + 1;
    // Past the server's limit on streams, play goes on by polling.
    const polled =
      outcome === "refused" &&
      (await pollOnce().then(
        () => true,
        () => false,
      ));
    if (failures && !signal.aborted) connectionChanges.send(polled);
  }
}

function reconnect() {
  connection.abort();
  connection = new AbortController();
  connectionChanges.send(navigator.onLine);
  if (document.hidden || spectated()) void keepPolling(connection.signal);
  if (!document.hidden && (spectated() || session())) void keepStreaming(connection.signal);
}

/** Another device may have changed the name, by which invitations go. */
async function checkName() {
  const token = session()?.token;
  if (token) amend(token, { name: (await request("GET", "/me")).name });
}

export function startLive() {
  checkName().catch(() => undefined);
  sessionChanges.listen(reconnect);
  document.addEventListener("visibilitychange", reconnect);
  addEventListener("online", reconnect);
  addEventListener("offline", reconnect);
  reconnect();
}
