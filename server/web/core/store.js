import { Channel } from "./channel.js";

const MOST_KEPT = 2000;

/**
 * The newest version of each thing that the page has heard of, whatever brought it and in whichever
 * order. Screens draw what is here, and never an answer as it came.
 * @template {{id: string}} Item
 */
export class Store {
  /** @type {Channel<{item: Item, before?: Item}>} */
  changes = new Channel();
  /** @type {Map<string, {item: Item, version: number}>} */
  #kept = new Map();

  /** @param {string} id */
  get(id) {
    return this.#kept.get(id)?.item;
  }

  /** Gives the newest. An equal version passes, since names and clocks change within one.
   * @param {Item} item @param {number} version */
  put(item, version) {
    const before = this.#kept.get(item.id);
    if (before && version < before.version) return before.item;
    this.#kept.delete(item.id);
    this.#kept.set(item.id, { item, version });
    const [oldest] = this.#kept.keys();
    if (this.#kept.size > MOST_KEPT) this.#kept.delete(oldest);
    this.changes.send({ item, before: before?.item });
    return item;
  }

  /** So that any version may come next. @param {string} id */
  forget(id) {
    this.#kept.delete(id);
  }

  /**
   * Calls `listener` with the thing as it is now, and again after each change, so nothing falls
   * between a screen's reading and its listening.
   * @param {string} id @param {(item: Item, before?: Item) => void} listener @param {AbortSignal} signal
   */
  watch(id, listener, signal) {
    this.changes.listen(({ item, before }) => item.id === id && listener(item, before), signal);
    const item = this.get(id);
    if (item && !signal.aborted) listener(item);
  }
}
