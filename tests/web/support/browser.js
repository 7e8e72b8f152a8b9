// The system's Chromium, and checks on a page in it.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';

const require = createRequire(import.meta.url);
// An import would first search its megabytes of source for what they export.
const { chromium } = require('playwright-core');

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
// The same engine without the browser around it: far less CPU, but no notifications.
const SHELL = 'chromium-headless-shell';
/** A name for this machine under which the page is no secure context, as on a school's network. */
export const PLAIN_HOST = 'school.test';
// Chromium otherwise calls home, which is slow where there is no network.
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  // No page of a test lives long enough to repay the optimising compilers.
  '--js-flags=--no-maglev --no-turbofan',
  `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`,
  '--no-proxy-server',
];

const AXE = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');

/** A review gets only the processor time that others leave: on a busy machine, a hundredth of it. */
export const REVIEW_PATIENCE_MS = 600_000;

/** The first of them that is installed. */
export function findProgram(names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found = names.flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
  if (!found) throw new Error(`none of these is on PATH: ${names.join(', ')}`);
  return found;
}

/** A Playwright browser, which the caller must `close`. */
export function startBrowser({ whole = false } = {}) {
  const names = whole ? NAMES : [SHELL, ...NAMES];
  return chromium.launch({ executablePath: findProgram(names), args: FLAGS });
}

/** A browser context that keeps its profile, and so its disk cache, in the folder. */
export const startBrowserIn = (folder) =>
  chromium.launchPersistentContext(folder, {
    executablePath: findProgram([SHELL, ...NAMES]),
    args: FLAGS,
  });

/** What axe-core finds wrong with the page as it is now, one line for each element. */
export async function accessibilityFaults(page) {
  // A script element would break the page's Content-Security-Policy.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  return violations.flatMap(({ id, impact, help, nodes }) =>
    nodes.map(({ target }) => `${impact} ${id} at ${target}: ${help}`),
  );
}
