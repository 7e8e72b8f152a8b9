// Keeps matches fresh. A browser allows six connections to a host across all of its tabs, so only a
// visible tab and one hidden one hold the player's stream, and the others poll.
import { get, hurriedMs, isNotFound, request } from "./api.js";
import { Channel } from "./channel.js";
import { refreshName } from "./identity.js";
import { isOver, matches, myMatches, myNameIn, publish, readMatch } from "./matches.js";
import { amendSession, session, sessionChanges } from "./session.js";
import { backoffMs, sleep } from "./time.js";

/** @import { Match } from './types.js' */

/** The server pings every 10 s, so a longer silence is a connection that died unnoticed. */
const SILENCE_MS = 13000;
const POLL_MS = 5000;
/** A running clock cannot wait for a missing ping. */
const DOUBT_MS = 3000;

/** @type {Channel<boolean>} */
export const connectionChanges = new Channel();

/** The match on the screen. @type {{id: string, spectating: boolean} | null} */
let shown = null;
/** The tournament on the screen. @type {{path: string, onChange: () => void, onBoards?: (boards: Match[]) => void} | null} */
let followed = null;
let mine = new AbortController();
let watching = new AbortController();

const spectated = () => (shown?.spectating ? shown.id : null);

/** @param {{id: string, spectating: boolean} | null} match */
export function follow(match) {
  const before = spectated();
  shown = match;
  if (spectated() !== before) reconnectWatching();
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {() => void} onChange
 * @param {{count: number, draw: (boards: Match[]) => void}} [boards]
 */
export function followTournament(id, signal, onChange, boards) {
  if (signal.aborted) return;
  const path = `/tournaments/${id}/events${boards ? `?boards=${boards.count}` : ""}`;
  followed = { path, onChange, onBoards: boards?.draw };
  reconnectWatching();
  signal.addEventListener("abort", () => {
    followed = null;
    reconnectWatching();
  });
}

/**
 * Reads what no stream will tell: matches that changed or ended meanwhile.
 * @param {number} failures @param {Set<string>} [fresh]
 */
async function reread(failures, fresh) {
  const ids = new Set([...(shown ? [shown.id] : []), ...myMatches.keys()]);
  for (const id of ids)
    if (!fresh?.has(id))
      await readMatch(id, failures).catch((error) => {
        // A match that is gone is no fault of the connection.
        if (!isNotFound(error)) throw error;
      });
}

async function pollOnce(failures = 0) {
  if (!document.hidden) followed?.onChange();
  await refreshName();
  const name = session()?.name;
  const queries = name ? [{ player: name, status: "active" }, { invited: name }] : [];
  const fresh = new Set();
  for (const query of queries)
    for (const match of (await get("/matches", query)).items)
      // One that is older than what is known needs a reading of its own, which tells why.
      if (publish(match) === match) fresh.add(match.id);
  await reread(failures, fresh);
}

/** @param {AbortSignal} signal */
async function keepPolling(signal) {
  for (await sleep(POLL_MS, signal); !signal.aborted; await sleep(POLL_MS, signal))
    await pollOnce().catch(() => undefined);
}

/**
 * Resolves when the stream breaks.
 * @param {string} url @param {number} failures @param {AbortSignal} signal
 * @returns {Promise<'refused' | 'failed' | 'silent' | 'ended'>}
 */
function stream(url, failures, signal) {
  return new Promise((resolve) => {
    const source = new EventSource(url);
    let opened = false;
    let watchdog = setTimeout(end, hurriedMs(failures));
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
      watchdog = setTimeout(() => {
        resolve("silent");
        end();
      }, SILENCE_MS);
    }
    signal.addEventListener("abort", end);
    source.addEventListener("error", end);
    source.addEventListener("ping", heard);
    source.addEventListener("match", (event) => {
      heard();
      publish(JSON.parse(event.data));
    });
    source.addEventListener("tournament", () => {
      heard();
      followed?.onChange();
    });
    source.addEventListener("boards", (event) =>
      followed?.onBoards?.(JSON.parse(event.data).items),
    );
    source.addEventListener("open", () => {
      opened = true;
      heard();
      connectionChanges.send(true);
      reread(failures).catch(end);
    });
  });
}

/** Two streams may want one at once. @type {Map<string, Promise<string>>} */
const comingTokens = new Map();

/** @param {import('./types.js').Session} player */
function eventsTokenOf({ token, eventsToken }) {
  if (eventsToken) return eventsToken;
  const coming =
    comingTokens.get(token) ??
    request("POST", "/tokens", { token, body: { scope: "events" } })
      .then((made) => {
        amendSession(token, { eventsToken: made.token });
        return String(made.token);
      })
      .finally(() => comingTokens.delete(token));
  comingTokens.set(token, coming);
  return coming;
}

/**
 * As the player if there is one, since a site for members shows nothing to others.
 * @param {string} path @param {number} failures @param {AbortSignal} signal
 */
async function streamAsPlayer(path, failures, signal) {
  const player = session();
  if (!player) return stream(`/v1${path}`, failures, signal);
  const token = await eventsTokenOf(player);
  if (signal.aborted) return "ended";
  const url = `/v1${path}${path.includes("?") ? "&" : "?"}access_token=${token}`;
  const outcome = await stream(url, failures, signal);
  // EventSource hides the status, and an ended token is the one cause that waiting cannot cure.
  if (outcome === "refused") {
    const refusal = await request("HEAD", "/me/events", { token }).catch((error) => error);
    if (refusal?.status === 401) amendSession(player.token, { eventsToken: undefined });
  }
  return outcome;
}

/** @param {number} failures @param {AbortSignal} signal */
const streamMine = async (failures, signal) =>
  session() ? streamAsPlayer("/me/events", failures, signal) : "ended";

/** @param {(failures: number, signal: AbortSignal) => Promise<string>} open @param {AbortSignal} signal */
async function keepStreaming(open, signal) {
  for (let failures = 0; !signal.aborted; await sleep(backoffMs(failures), signal)) {
    const outcome = await open(failures, signal).catch(() => "failed");
    if (signal.aborted) return;
    failures = outcome === "ended" ? 0 : failures + 1;
    // Past the server's limit on streams, play goes on by polling.
    const polled =
      outcome === "refused" &&
      (await pollOnce(failures).then(
        () => true,
        () => false,
      ));
    if (failures && !signal.aborted) connectionChanges.send(polled);
  }
}

/** @param {AbortSignal} signal */
function keepUpWhileHidden(signal) {
  void keepPolling(signal);
  // There are no locks over plain HTTP, but no notifications either.
  if (session())
    navigator.locks
      ?.request("morpion.stream", { signal }, () => keepStreaming(streamMine, signal))
      .catch(() => undefined);
}

function reconnectWatching() {
  watching.abort();
  watching = new AbortController();
  const path = spectated() ? `/matches/${spectated()}/events` : followed?.path;
  if (!path && !session()) connectionChanges.send(navigator.onLine);
  if (!path || document.hidden) return;
  void keepStreaming((failures, signal) => streamAsPlayer(path, failures, signal), watching.signal);
}

function reconnect() {
  mine.abort();
  mine = new AbortController();
  if (document.hidden) keepUpWhileHidden(mine.signal);
  else if (session()) void keepStreaming(streamMine, mine.signal);
  reconnectWatching();
}

/** Asks after the player's match on the screen whenever its stream has been quiet for a while. */
async function keepDoubting() {
  for (let failures = 0; ; await sleep(failures ? 250 : DOUBT_MS)) {
    const match = matches.get(shown?.id ?? "");
    if (!match?.you || !match.clock || isOver(match) || document.hidden) continue;
    if (!failures && performance.now() - match.heardAt < DOUBT_MS / 2) continue;
    const isAnswered = await readMatch(match.id, failures).then(() => true, isNotFound);
    if (!isAnswered || failures) connectionChanges.send(isAnswered);
    failures = isAnswered ? 0 : failures + 1;
  }
}

export function startLive() {
  const checkName = () => void refreshName().catch(() => undefined);
  matches.changes.listen(({ item, before }) => {
    const name = myNameIn(item);
    if (name && name !== session()?.name && !isOver(item) && item.version !== before?.version)
      checkName();
  });
  sessionChanges.listen(reconnect);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) checkName();
    reconnect();
  });
  for (const event of ["online", "offline"])
    addEventListener(event, () => {
      connectionChanges.send(navigator.onLine);
      reconnect();
    });
  checkName();
  reconnect();
  void keepDoubting();
}
