// Keeps matches fresh. One tab holds the player's stream for the whole browser (tabs.js), and a tab
// that is in view holds another while it watches a match or a tournament. A stream may die without a
// word, so a match that the player is waiting on is also asked after whenever it has been quiet.
import { ApiError, get, hurriedMs, isNotFound, request } from "./api.js";
import { Channel } from "./channel.js";
import { afterClearing, clearConnections, stalls, urgently } from "./connections.js";
import { refreshName } from "./identity.js";
import {
  isHosted,
  isMyTurn,
  isOver,
  isShortOfTime,
  matches,
  myMatches,
  myNameIn,
  publish,
  readMatch,
} from "./matches.js";
import { amendSession, isSuspended, session, sessionChanges } from "./session.js";
import { shareStream } from "./tabs.js";
import { backoffMs, sleep } from "./time.js";

/** @import { Match } from './types.js' */
/**
 * @typedef {object} News What a stream tells the tabs that share it. A ping is empty.
 * @property {string} [match] As JSON.
 * @property {'open' | 'polling' | 'forbidden' | 'lost'} [state]
 */
/** @typedef {{signal: AbortSignal, pass?: (news: News) => void}} Holder Only the player's stream is passed on. */

/** The server pings every 10 s, so a longer silence is a connection that died unnoticed. */
const SILENCE_MS = 13000;
/** A player who waits for a move cannot wait for a missing ping. */
const DOUBT_MS = 1500;
const DOUBT_CHECK_MS = 250;
/** Time for a new stream to bring the unfinished matches. */
const OPENING_MS = 1000;
/** Time for another tab to claim the stream, as one does when the player has only changed tabs. */
const HANDOVER_MS = 100;

/** @type {Channel<boolean>} */
export const connectionChanges = new Channel();

/** The match on the screen. @type {{id: string, spectating: boolean} | null} */
let shown = null;
/** The tournament on the screen. @type {{path: string, onChange: () => void, onBoards?: (boards: Match[]) => void} | null} */
let followed = null;
let mine = new AbortController();
let watching = new AbortController();
/** @type {ReturnType<typeof shareStream> | null} */
let shared = null;

/** True in one tab only, so that it can act for them all. */
export const holdsStream = () => shared?.isHeldHere() ?? false;

/** Even a refusal, as a suspended player gets, shows that the connection works. @param {unknown} error */
const isRefusal = (error) => error instanceof ApiError && !error.passing;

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
 * @param {string[]} ids @param {number} failures
 */
async function reread(ids, failures) {
  for (const id of new Set(ids))
    await readMatch(id, failures).catch((error) => {
      // A match that is gone is no fault of the connection.
      if (!isNotFound(error)) throw error;
    });
}

const shownIds = () => (shown ? [shown.id] : []);

/** The player's new stream begins with their unfinished matches, so only the others need reading. */
async function rereadUnheard(failures = 0) {
  const known = [...myMatches.values()];
  await Promise.all([reread(shownIds(), failures), sleep(OPENING_MS)]);
  const unheard = known.filter((match) => myMatches.get(match.id) === match).map(({ id }) => id);
  await reread(unheard, failures);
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
  const others = [...shownIds(), ...myMatches.keys()].filter((id) => !fresh.has(id));
  await reread(others, failures);
}

/** @param {News} news */
function hearFromHolder({ match, state }) {
  if (match) publish(JSON.parse(match));
  if (state) connectionChanges.send(state !== "lost");
  if (state === "open") rereadUnheard().catch(() => undefined);
  if (state === "polling") pollOnce().catch(() => undefined);
}

/**
 * Resolves when the stream breaks.
 * @param {string} url @param {number} failures @param {Holder} holder
 * @returns {Promise<'refused' | 'failed' | 'silent' | 'ended'>}
 */
function stream(url, failures, { signal, pass }) {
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
    /** @param {News} news */
    function heard(news = {}) {
      pass?.(news);
      clearTimeout(watchdog);
      watchdog = setTimeout(() => {
        resolve("silent");
        end();
      }, SILENCE_MS);
    }
    signal.addEventListener("abort", end);
    source.addEventListener("error", end);
    source.addEventListener("ping", () => heard());
    source.addEventListener("match", (event) => {
      heard({ match: event.data });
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
      heard({ state: "open" });
      connectionChanges.send(true);
      (pass ? rereadUnheard(failures) : reread(shownIds(), failures)).catch(end);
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
 * @param {string} path @param {number} failures @param {Holder} holder
 */
async function streamAsPlayer(path, failures, holder) {
  await afterClearing();
  if (holder.signal.aborted) return "ended";
  const player = session();
  if (!player) return stream(`/v1${path}`, failures, holder);
  const token = await eventsTokenOf(player);
  if (holder.signal.aborted) return "ended";
  const url = `/v1${path}${path.includes("?") ? "&" : "?"}access_token=${token}`;
  const outcome = await stream(url, failures, holder);
  // EventSource hides the status, and an ended token is the one cause that waiting cannot cure.
  if (outcome === "refused") {
    const refusal = await request("HEAD", "/me/events", { token }).catch((error) => error);
    if (refusal?.status === 401) amendSession(player.token, { eventsToken: undefined });
  }
  return outcome;
}

/** @param {string} path @param {Holder} holder */
async function keepStreaming(path, holder) {
  const { signal, pass } = holder;
  for (let failures = 0; !signal.aborted; await sleep(backoffMs(failures), signal)) {
    const outcome = await streamAsPlayer(path, failures, holder).catch((error) =>
      isRefusal(error) ? "refused" : "failed",
    );
    if (signal.aborted) return;
    failures = outcome === "ended" ? 0 : failures + 1;
    if (!failures) continue;
    if (failures === 1 && outcome !== "refused") void clearConnections();
    const state = outcome === "refused" ? await pollInstead(failures) : "lost";
    pass?.({ state });
    if (!signal.aborted) connectionChanges.send(state !== "lost");
  }
}

/** Past the server's limit on streams, play goes on by polling.
 * @param {number} failures @returns {Promise<News['state']>} */
const pollInstead = (failures) =>
  pollOnce(failures).then(
    () => "polling",
    (error) => (isRefusal(error) ? "forbidden" : "lost"),
  );

/** @param {AbortSignal} signal @param {Holder['pass']} pass */
async function holdMine(signal, pass) {
  if (document.hidden) await sleep(HANDOVER_MS, signal);
  await keepStreaming(document.hidden ? "/me/events?hidden=true" : "/me/events", { signal, pass });
}

function reconnectWatching() {
  watching.abort();
  watching = new AbortController();
  const path = spectated() ? `/matches/${spectated()}/events` : followed?.path;
  if (!path && !session()) connectionChanges.send(navigator.onLine);
  if (!path || document.hidden) return;
  void keepStreaming(path, { signal: watching.signal });
}

function reconnect() {
  mine.abort();
  mine = new AbortController();
  const player = isSuspended() ? null : session();
  shared = player && shareStream(player.id, mine.signal, { hold: holdMine, hear: hearFromHolder });
  reconnectWatching();
}

/** The match in which the player would lose most by not hearing of a change. */
function awaitedMatch() {
  const match = matches.get(shown?.id ?? "");
  if (match?.you && !isOver(match) && (match.clock || (match.turn && !isMyTurn(match))))
    return match;
  // Elsewhere, a short clock may start with the other side's move.
  return [...myMatches.values()].find(
    (one) => one.you && one.turn && !isMyTurn(one) && !isHosted(one) && isShortOfTime(one, one.you),
  );
}

/** Asks after that match whenever it has been quiet for a while. */
async function keepDoubting() {
  let askedAt = 0;
  for (let failures = 0; ; await sleep(DOUBT_CHECK_MS)) {
    const match = awaitedMatch();
    if (!match || document.hidden) continue;
    if (!failures && performance.now() - Math.max(match.heardAt, askedAt) < DOUBT_MS) continue;
    askedAt = performance.now();
    const read = () => readMatch(match.id, failures);
    const isAnswered = await (failures ? read() : urgently(read)).then(() => true, isRefusal);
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
    reconnectWatching();
  });
  stalls.listen(() => {
    shared?.take();
    reconnectWatching();
  });
  addEventListener("pagehide", () => mine.abort());
  addEventListener("pageshow", ({ persisted }) => persisted && reconnect());
  for (const event of ["online", "offline"])
    addEventListener(event, () => {
      connectionChanges.send(navigator.onLine);
      reconnect();
    });
  checkName();
  reconnect();
  void keepDoubting();
}
