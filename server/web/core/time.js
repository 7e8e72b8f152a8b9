/**
 * Ends early, without failing, if `signal` aborts.
 * @param {number} ms
 * @param {AbortSignal} [signal]
 */
export function sleep(ms, signal) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve(undefined);
    };
    const timer = setTimeout(wake, signal?.aborted ? 0 : ms);
    signal?.addEventListener("abort", wake);
  });
}

/** Jittered, so that a restarted server is not met by everyone at once. @param {number} failures */
export const backoffMs = (failures) =>
  Math.min(4000, 250 * 2 ** failures) * (1 + Math.random() / 3);

/**
 * Repeats `refresh` while the tab is in view. A failure only leaves the screen as it was.
 * @param {() => number} pauseMs @param {AbortSignal} signal @param {() => Promise<unknown>} refresh
 */
export async function poll(pauseMs, signal, refresh) {
  for (await sleep(pauseMs(), signal); !signal.aborted; await sleep(pauseMs(), signal))
    if (!document.hidden) await refresh().catch(() => undefined);
}
