// Usage: node clock.mjs ROUNDS BINARY [BASELINE]. This is part of `./run bench page`.
// Measures what the page takes from a player's clock: in each move of a game, and when all of the
// browser's connections have died.
/* global document, requestAnimationFrame */
import { TEMPEST } from '../../web/page/games.js';
import { startNetwork } from '../../web/page/network.js';
import { startBrowser } from '../../web/support/browser.js';
import { startServer } from '../../web/support/server.js';
import { median, printHeadings, printRow } from './table.mjs';

/** @typedef {{token: string}} Player */
/** @typedef {{binary: string, clock?: object, motion?: string}} Setting */

const QUICK = { initial_ms: 300_000 };
const DAYS = { per_move_ms: 3 * 86_400_000 };
const PATIENCE_MS = 300_000;

const [rounds, binary, baseline] = process.argv.slice(2);
const browser = await startBrowser({ whole: true });

/** A match of Tempest, which O has open in a browser. @param {Setting} setting */
async function openMatch({ binary, clock, motion = 'reduce' }) {
  const server = await startServer({ binary });
  const network = await startNetwork(server.url);
  /** @param {string} path @param {Player} [player] @param {object} [body] */
  async function ask(path, player, body) {
    const headers = player && { Authorization: `Bearer ${player.token}` };
    const options = { method: body ? 'POST' : 'GET', headers, body: JSON.stringify(body) };
    const response = await fetch(`${server.url}/v1${path}`, options);
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.status === 204 ? null : response.json();
  }
  const [x, o] = [await ask('/players', undefined, {}), await ask('/players', undefined, {})];
  const { id } = await ask('/matches', x, { ...TEMPEST.settings, clock, side: 'x' });
  await ask(`/matches/${id}/join`, o, {});
  const page = await browser.newPage({ reducedMotion: motion, viewport: { width: 390, height: 720 } });
  page.setDefaultTimeout(PATIENCE_MS);
  await page.addInitScript((it) => localStorage.setItem('morpion.session', it), JSON.stringify(o));
  const streaming = page.waitForResponse(/\/me\/events/);
  await page.goto(`${network.url}/#/match/${id}`);
  await Promise.all([streaming, page.waitForSelector('.match[data-ply="0"]')]);
  return {
    page,
    network,
    /** @param {string} move */
    async playForX(move) {
      while (!(await ask('/me/turn', x)));
      await ask(`/matches/${id}/moves`, x, { move });
    },
    readMoves: async () => (await ask(`/matches/${id}/moves`)).items,
    async close() {
      await page.close();
      network.close();
      await server.close();
    },
  };
}

/** Runs in the page, and plays each of O's moves in the first frame that offers it.
 * @param {string[]} moves */
async function playAtOnce(moves) {
  const find = (/** @type {string} */ selector) => document.querySelector(selector);
  const square = (/** @type {string} */ name) => find(`.table [data-square="${name}"]`);
  for (let ply = 1; ply < moves.length; ply += 2) {
    const offered = `.match[data-ply="${ply}"] .square[aria-disabled="false"]`;
    do await new Promise(requestAnimationFrame);
    while (!find(offered));
    const [path, choice] = moves[ply].split(':');
    const [to, from] = path.split('-').reverse();
    // The first press may only end an animation.
    for (let presses = 0; from && presses < 2 && square(from).ariaPressed !== 'true'; presses++)
      square(from).click();
    square(to).click();
    if (find('.overlay .cancel')) (square(choice) ?? find(`.arrow.${choice}`)).click();
  }
}

/** What the server charged O for a move, on average. @param {Setting} setting */
async function msPerMove(setting) {
  const match = await openMatch(setting);
  async function playForX() {
    for (const [ply, move] of TEMPEST.moves.entries()) if (ply % 2 === 0) await match.playForX(move);
  }
  await Promise.all([match.page.evaluate(playAtOnce, TEMPEST.moves), playForX()]);
  const own = (await match.readMoves()).filter(({ side }) => side === 'o');
  await match.close();
  return own.reduce((sum, { think_ms }) => sum + think_ms, 0) / own.length;
}

/** From X's move until O's board offers one. @param {Setting} setting */
async function msPastDeadConnections(setting) {
  const match = await openMatch(setting);
  // Leaves the browser with all the connections that it may have.
  await match.page.evaluate(() => {
    const use = () => fetch('/web/icon.svg', { cache: 'no-store' }).then((it) => it.text());
    return Promise.all(Array.from({ length: 12 }, use));
  });
  match.network.freeze();
  await match.playForX(TEMPEST.moves[0]);
  const began = performance.now();
  await match.page.waitForFunction(() => document.querySelector('.square[aria-disabled="false"]'));
  const ms = performance.now() - began;
  await match.close();
  return ms;
}

/**
 * The rows take turns, so that a slow spell falls on all of them.
 * @param {string[]} headings @param {(setting: Setting) => Promise<number>} measure
 * @param {[string, Omit<Setting, 'binary'>][]} settings
 */
async function compare(headings, measure, settings) {
  const rows = [binary, ...(baseline ? [baseline] : [])].flatMap((binary, isBaseline) =>
    settings.map(([name, setting]) => ({
      name: isBaseline ? `The baseline: ${name.toLowerCase()}` : name,
      setting: { ...setting, binary },
      times: [],
    })),
  );
  for (let round = 0; round < Number(rounds); round++)
    for (const { setting, times } of rows) times.push(await measure(setting));
  printHeadings(...headings, 'To the first row');
  for (const { name, times } of rows) {
    const ratio = median(times.map((ms, round) => ms / rows[0].times[round]));
    printRow(name, Math.round(median(times)), times === rows[0].times ? '' : ratio.toFixed(2));
  }
}

await compare(['Instant moves in Tempest', 'Off the clock, ms a move'], msPerMove, [
  ['Reduced motion', { clock: QUICK }],
  ['Motion', { clock: QUICK, motion: 'no-preference' }],
  ['Motion, 3 days a move', { clock: DAYS, motion: 'no-preference' }],
]);
await compare(['Six dead connections', 'The move shows after, ms'], msPastDeadConnections, [
  ['With a clock', { clock: QUICK }],
  ['Without', {}],
]);
await browser.close();
