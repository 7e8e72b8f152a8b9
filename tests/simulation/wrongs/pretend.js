// For the tests of the checks.
import { Scene } from '../crowd/scene.js';
import { now } from '../model/facts.js';
import { Random } from '../random.js';

/** The span of a request that has just succeeded. */
export const justNow = () => ({ sent: now(), answered: now(), outcome: 'done' });

/** Makes the model believe in a request that was never sent. */
export function pretend({ model }, fact, value = true) {
  model.facts.claim(fact, value, justNow());
}

/** What to put over an exchange, to make it a refusal. */
export const refusal = (status, code, rule) => ({
  ok: false,
  status,
  body: { code, rule, detail: 'No.' },
});

export const callerOf = ({ id, name, tokens }) => ({ name, player: id, token: tokens[0].text });

/** A scene in which nothing rare happens: no nonsense, and no co-organiser by chance. */
export function plainScene(run) {
  const random = new Random(run.plan.seed);
  random.chance = (probability) => probability > 0.5;
  return new Scene(run, random);
}

/** Keeps the last of each kind of thing that is handed to the checks, by hook or else by operation. */
export function listen(run) {
  const heard = {};
  const check = run.check.bind(run);
  run.check = (hook, value) => {
    heard[hook === 'onAnswer' ? value.id : hook] = { hook, ...value };
    check(hook, value);
  };
  return heard;
}
