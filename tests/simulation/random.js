// Choices that follow from a seed.
import { createHash } from 'node:crypto';

const DRAWS_PER_DIGEST = 8;

/** Thrown when there is nothing to choose from. The action that asked is given up. */
export class NoChoice extends Error {}

export class Random {
  #name;
  #drawn = 0;
  #digest;

  constructor(seed) {
    this.#name = String(seed);
  }

  /** A stream of its own, so that how much one step draws changes nothing for the next. */
  branch(name) {
    return new Random(`${this.#name}/${name}`);
  }

  /** From 0 up to 1, without the 1. */
  fraction() {
    const place = this.#drawn++ % DRAWS_PER_DIGEST;
    if (!place) this.#digest = createHash('sha256').update(`${this.#name}#${this.#drawn}`).digest();
    return this.#digest.readUInt32BE(4 * place) / 2 ** 32;
  }

  chance(probability) {
    return this.fraction() < probability;
  }

  /** With both ends. */
  between(low, high) {
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  pick(choices) {
    if (!choices.length) throw new NoChoice();
    return choices[this.between(0, choices.length - 1)];
  }

  shuffle(choices) {
    const rest = [...choices];
    return choices.map(() => rest.splice(this.between(0, rest.length - 1), 1)[0]);
  }

  /** Up to `count` different ones. */
  several(choices, count) {
    return this.shuffle(choices).slice(0, count);
  }

  /** Each of the fields, with that probability. */
  someOf(fields, probability = 0.3) {
    return Object.fromEntries(Object.entries(fields).filter(() => this.chance(probability)));
  }

  /**
   * Deals names for ever, from a shuffled deck that holds each as often as its weight. Unlike dice,
   * a deck cannot pass over a rare one for long.
   */
  *deal(weights) {
    const deck = Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(name));
    for (;;) yield* this.shuffle(deck);
  }
}
