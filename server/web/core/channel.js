/** Tells its listeners of something, until their signals abort. @template [Value=void] */
export class Channel {
  /** @type {Set<(value: Value) => void>} */
  #listeners = new Set();

  /** @param {(value: Value) => void} listener @param {AbortSignal} [signal] */
  listen(listener, signal) {
    if (signal?.aborted) return;
    this.#listeners.add(listener);
    signal?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /** @param {Value} value */
  send(value) {
    for (const listener of [...this.#listeners]) listener(value);
  }
}
