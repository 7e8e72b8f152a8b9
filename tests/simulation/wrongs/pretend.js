// For the tests of the checks.
import { now } from '../model/facts.js';

/** The span of a request that has just succeeded. */
export const justNow = () => ({ sent: now(), answered: now(), outcome: 'done' });

/** Makes the model believe in a request that was never sent. */
export function pretend({ model }, fact, value = true) {
  model.facts.claim(fact, value, justNow());
}

export const callerOf = ({ id, name, tokens }) => ({ name, player: id, token: tokens[0].text });
