// A newcomer's visit, as the browser's own network panel sees it.

/** @typedef {{ paths: string[], bytes: number, ms: number }} Visit */
/** @typedef {{ latency: number, downloadThroughput: number, uploadThroughput: number }} Link */

/** A visit is over once no request has begun or ended for this long. */
const QUIET_MS = 1000;

/**
 * Runs in the page, and notes when it first draws something that matches.
 * @param {string} selector
 */
function noteWhenDrawn(selector) {
  new MutationObserver((_, observer) => {
    if (!document.querySelector(selector)) return;
    observer.disconnect();
    requestAnimationFrame(() => (window.drawnAtMs = performance.now()));
  }).observe(document, { childList: true, subtree: true });
}

/**
 * Opens an address with an empty cache. `ms` runs until `selector` is drawn. `paths` and `bytes` also
 * count what the browser fetches after that, such as the icon.
 * @param {import('playwright-core').Browser} browser
 * @param {string} url
 * @param {string} selector
 * @param {Link} [link] In milliseconds and bytes a second. Without it, nothing is slowed.
 * @returns {Promise<Visit>}
 */
export async function firstVisit(browser, url, selector, link) {
  const page = await browser.newPage({ locale: 'en-GB' });
  try {
    const visit = { paths: [], bytes: 0, ms: 0 };
    let lastHeardAt = 0;
    const devtools = await page.context().newCDPSession(page);
    devtools.on('Network.requestWillBeSent', ({ request }) => {
      visit.paths.push(new URL(request.url).pathname);
      lastHeardAt = performance.now();
    });
    devtools.on('Network.loadingFinished', ({ encodedDataLength }) => {
      visit.bytes += encodedDataLength;
      lastHeardAt = performance.now();
    });
    await devtools.send('Network.enable');
    if (link) await devtools.send('Network.emulateNetworkConditions', { offline: false, ...link });
    await page.addInitScript(noteWhenDrawn, selector);
    await page.goto(url);
    await page.locator(selector).first().waitFor();
    do await page.waitForTimeout(QUIET_MS);
    while (performance.now() - lastHeardAt < QUIET_MS);
    visit.ms = await page.evaluate(() => window.drawnAtMs);
    return visit;
  } finally {
    await page.close();
  }
}

/** The home screen is usable once a game can be started from it. */
export const HOME_IS_USABLE = '.game-card button';
