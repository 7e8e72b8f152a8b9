// Usage: node first_visit.mjs ROUNDS BINARY [BASELINE]. This is part of `./run bench page`.
// Times a first visit to the page over a slow link, as it is bundled and as its sources are.
import { fileURLToPath } from 'node:url';

import { HOME_IS_USABLE, firstVisit } from '../../web/page/first_visit.js';
import { startBrowser } from '../../web/support/browser.js';
import { startServer } from '../../web/support/server.js';
import { median, printHeadings, printRow } from './table.mjs';

const SOURCES = fileURLToPath(new URL('../../../server/web', import.meta.url));
/** 150 ms a request, 1.6 Mbit/s down and 750 kbit/s up. */
const SLOW_LINK = { latency: 150, downloadThroughput: 1_600_000 / 8, uploadThroughput: 750_000 / 8 };

const [rounds, binary, baseline] = process.argv.slice(2);
const rows = [
  { name: 'Bundled', options: { binary } },
  { name: 'Unbundled', options: { binary, flags: ['--page-from', SOURCES] } },
  ...(baseline ? [{ name: 'The baseline', options: { binary: baseline } }] : []),
].map((row) => ({ ...row, visits: [] }));

const browser = await startBrowser({ whole: true });
// Round 0 only warms the browser up. The rows take turns, so that a slow spell falls on all of them.
for (let round = 0; round <= Number(rounds); round++) {
  for (const { options, visits } of rows) {
    const server = await startServer(options);
    const visit = await firstVisit(browser, server.url, HOME_IS_USABLE, SLOW_LINK);
    if (round > 0) visits.push(visit);
    await server.close();
  }
}
await browser.close();

printHeadings('A first visit', 'Requests', 'KiB', 'Usable after, ms', "The bundle's time, to this");
const [bundled] = rows;
for (const { name, visits } of rows) {
  const ratios = visits.map(({ ms }, round) => bundled.visits[round].ms / ms);
  printRow(
    name,
    median(visits.map(({ paths }) => paths.length)),
    Math.round(median(visits.map(({ bytes }) => bytes)) / 1024),
    Math.round(median(visits.map(({ ms }) => ms))),
    visits === bundled.visits ? '' : median(ratios).toFixed(2),
  );
}
