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

const DUE_CHECK_MS = 250;

/**
 * Like `poll`, but it begins at once, and a pause that becomes shorter takes effect as it does.
 * @param {() => number} pauseMs Infinity while there is nothing to ask.
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} refresh
 */
export function pollWhenDue(pauseMs, signal, refresh) {
  let lastAt = -Infinity;
  let isBusy = false;
  async function check() {
    if (isBusy || document.hidden || signal.aborted) return;
    if (performance.now() - lastAt <= pauseMs()) return;
    isBusy = true;
    await refresh().catch(() => undefined);
    [lastAt, isBusy] = [performance.now(), false];
  }
  queueMicrotask(check);
  every(DUE_CHECK_MS, signal, check);
}

let skewMs = 0;

/** @param {string | null} header A `Date`, which has whole seconds. */
export function noteServerDate(header) {
  const seen = Date.parse(header ?? "") + 500 - Date.now();
  if (Math.abs(seen - skewMs) > 1500) skewMs = seen;
}

/** By the server's date, since this device's may be wrong. @param {string} time */
export const msUntil = (time) => Date.parse(time) - Date.now() - skewMs;

/** @param {number} ms @param {AbortSignal} signal @param {() => void} tick */
export function every(ms, signal, tick) {
  if (signal.aborted) return;
  const timer = setInterval(tick, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** As 4:05, 23:59:00 or 6d 23h. @param {number} ms */
export function clockFace(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const pad = (/** @type {number} */ value) => String(Math.floor(value) % 60).padStart(2, "0");
  if (seconds < 3600) return `${Math.floor(seconds / 60)}:${pad(seconds)}`;
  const hours = Math.floor(seconds / 3600);
  if (hours < 24) return `${hours}:${pad(seconds / 60)}:${pad(seconds)}`;
  const amount = (/** @type {number} */ value, /** @type {string} */ unit) =>
    value.toLocaleString(document.documentElement.lang, {
      style: "unit",
      unit,
      unitDisplay: "narrow",
    });
  const days = amount(Math.floor(hours / 24), "day");
  return hours % 24 ? `${days}\u00a0${amount(hours % 24, "hour")}` : days;
}
