// Usage: node players.js URL MATCHES SECONDS
// Plays random matches on boardgame.io. It prints "warm" when it starts counting, and at the end
// the number of moves, then their p50 and p99 in milliseconds until the opponent knew of them.
import { createRequire } from "node:module";
import { performance } from "node:perf_hooks";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";

import { isLegal, NAME } from "./game.js";

/**
 * @typedef {{G: import("./game.js").Position, ctx: {currentPlayer: string, gameover?: string},
 *   _stateID: number}} State
 * @typedef {{emit(event: string, ...values: unknown[]): void,
 *   once(event: string, listener: (match: string, value: never) => void): void}} Socket
 * @typedef {{playerID: string, credentials: string, socket: Socket}} Seat
 */

// Plain sockets: boardgame.io's own client would replay each move, and slow the load down.
const { io } = createRequire(import.meta.url)("socket.io-client");

// Counted in moves, so that the server's code is compiled however slow the machine is.
const WARM_UP_MOVES = 10000;
// A whole match at each table, so that starting one weighs what it should.
const FEWEST_PLIES = 60;
const PATIENCE_MS = 600000;

const [url, matches, seconds] = process.argv.slice(2);
/** @type {number[]} */
const latencies = [];

/**
 * @param {string} path
 * @param {object} body
 */
async function post(path, body) {
  const answer = await globalThis.fetch(`${url}/games/${NAME}/${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  if (!answer.ok) throw new Error(`${path}: ${answer.status}`);
  return /** @type {{matchID: string, playerCredentials: string}} */ (await answer.json());
}

/**
 * @template T
 * @param {Socket} socket
 * @param {string} event
 * @returns {Promise<T>}
 */
function next(socket, event) {
  return new Promise((resolve) => socket.once(event, (_match, value) => resolve(value)));
}

/**
 * @param {string} match
 * @param {Socket} socket
 * @param {string} playerID
 * @returns {Promise<Seat & {state: State}>}
 */
async function join(match, socket, playerID) {
  const { playerCredentials } = await post(`${match}/join`, { playerID, playerName: playerID });
  socket.emit("sync", match, playerID, playerCredentials, 2);
  const { state } = /** @type {{state: State}} */ (await next(socket, "sync"));
  return { playerID, credentials: playerCredentials, socket, state };
}

/**
 * @param {string} match
 * @param {State} state
 * @param {Seat} mover
 * @param {Seat} opponent
 * @returns {Promise<State>}
 */
async function move(match, state, { playerID, credentials, socket }, opponent) {
  const legal = [...state.G.cells.keys()].filter((cell) => isLegal(state.G, cell));
  const args = [legal[Math.floor(Math.random() * legal.length)]];
  const action = { type: "MAKE_MOVE", payload: { type: "play", args, playerID, credentials } };
  const answered = next(socket, "update");
  const sent = performance.now();
  socket.emit("update", action, state._stateID, match, playerID);
  const after = /** @type {State} */ (await next(opponent.socket, "update"));
  latencies.push(performance.now() - sent);
  if (after._stateID !== state._stateID + 1) throw new Error("a move was refused");
  await answered;
  return after;
}

async function playForever() {
  const connect = () => io(`${url}/${NAME}`, { transports: ["websocket"], forceNew: true });
  const [first, second] = [connect(), connect()];
  for (;;) {
    const { matchID } = await post("create", { numPlayers: 2 });
    const x = await join(matchID, first, "0");
    const o = await join(matchID, second, "1");
    let { state } = o;
    while (!state.ctx.gameover) {
      const xMoves = state.ctx.currentPlayer === x.playerID;
      state = await move(matchID, state, xMoves ? x : o, xMoves ? o : x);
    }
  }
}

/** @param {number} count */
async function awaitMoves(count) {
  while (latencies.length < count) {
    if (performance.now() > PATIENCE_MS) throw new Error("the server has stalled");
    await sleep(10);
  }
}

for (let i = 0; i < Number(matches); i++) void playForever();
await awaitMoves(WARM_UP_MOVES);
latencies.length = 0;
process.stdout.write("warm\n");
await sleep(1000 * Number(seconds));
await awaitMoves(FEWEST_PLIES * Number(matches));
latencies.sort((a, b) => a - b);
const [p50, p99] = [0.5, 0.99].map((share) => latencies[Math.floor(share * latencies.length)] ?? 0);
process.stdout.write(`${latencies.length} ${p50} ${p99}\n`, () => process.exit());
