// Lets one tab hold a stream for all of a browser's tabs, which have six connections between them.
// Web Locks could choose it, but a page that came over plain HTTP has none. So the tabs talk:
//
// - A tab that opens or comes into view takes the stream, and announces its claim.
// - Of two claims, that of a tab in view wins, and then the later one. So the server can tell from
//   the one stream whether the player is looking.
// - The holder passes on what it hears. When it closes or falls silent, the others claim the stream.

/** @typedef {{isInView: boolean, at: number}} Claim */

/** Longer than the holder waits for the server's ping. */
const SILENCE_MS = 15000;

/** @param {Claim} one @param {Claim} other */
const beats = (one, other) => (one.isInView === other.isInView ? one.at > other.at : one.isInView);

/**
 * @template News
 * @param {string} name The same in all tabs that may share a stream.
 * @param {AbortSignal} signal Ends this tab's part in it.
 * @param {object} tab
 * @param {(signal: AbortSignal, pass: (news: News) => void) => void} tab.hold Opens the stream.
 * @param {(news: News) => void} tab.hear From the tab that holds it.
 */
export function shareStream(name, signal, { hold, hear }) {
  const others = new BroadcastChannel(`morpion.${name}`);
  /** While this tab holds the stream. @type {Claim | null} */
  let claim = null;
  let holding = new AbortController();
  let watchdog = 0;

  function open() {
    holding.abort();
    holding = new AbortController();
    const held = holding.signal;
    others.postMessage({ claim });
    hold(held, (news) => held.aborted || others.postMessage({ news }));
  }

  function take() {
    clearTimeout(watchdog);
    // The fraction settles a tie.
    claim = { isInView: !document.hidden, at: Date.now() + Math.random() };
    open();
  }

  function release() {
    holding.abort();
    claim = null;
  }

  /** @param {Claim} rival */
  function answer(rival) {
    // Afresh, since the rival may be a new tab, which needs the matches that a stream begins with.
    if (claim && beats(claim, rival)) open();
    else if (!document.hidden && !rival.isInView) take();
    else release();
  }

  others.addEventListener("message", ({ data }) => {
    if (data.news) hear(data.news);
    else if (data.claim) answer(data.claim);
    else if (data.hasLeft && !claim) take();
    clearTimeout(watchdog);
    if (!claim) watchdog = setTimeout(take, SILENCE_MS);
  });
  document.addEventListener("visibilitychange", () => (claim || !document.hidden) && take(), {
    signal,
  });
  signal.addEventListener("abort", () => {
    if (claim) others.postMessage({ hasLeft: true });
    release();
    clearTimeout(watchdog);
    others.close();
  });
  take();
  return { take, isHeldHere: () => claim !== null };
}
