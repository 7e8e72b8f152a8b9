// The crowd's phones, which subscribe to push messages. The push service is one on loopback.
import { FACT, now } from '../model/facts.js';
import { findWords } from '../model/texts.js';

const MOST_PHONES = 12;

/** What it receives is kept in the model, and judged at the next quiet point. */
function newPhone({ run }) {
  const phone = run.pushService.browser();
  const { endpoint } = phone.subscription;
  phone.on('message', () => {
    const message = phone.messages.shift();
    const { type, url, ply } = message;
    const words = findWords(JSON.stringify(message));
    run.model.pushes.push({ endpoint, type, url, ply, words, cameAt: now() });
    run.tally.count('a message by push');
  });
  run.followers.phones.push(phone);
  return phone;
}

/** Now and then on a phone that was somebody else's. */
export async function subscribe(scene, player) {
  const { random, run } = scene;
  const { phones } = run.followers;
  const isNew = !phones.length || (phones.length < MOST_PHONES && random.chance(0.8));
  const { subscription } = isNew ? newPhone(scene) : random.pick(phones);
  const caller = scene.as(player);
  await scene.ask(caller, 'getPushKey');
  const claims = [
    [FACT.holder(subscription.endpoint), caller],
    [FACT.phone(caller.token), subscription.endpoint],
  ];
  const body = { ...subscription, ...random.someOf({ language: 'fr' }) };
  await scene.ask(caller, 'subscribeToPush', { body }, { claims });
  return caller;
}

function unsubscribe(scene) {
  const hasPhone = ({ tokens }) => tokens.some(({ text }) => scene.facts.maybe(FACT.phone(text)));
  const caller = scene.as(scene.player(hasPhone));
  return scene.ask(caller, 'unsubscribeFromPush', {}, { claims: [[FACT.phone(caller.token), null]] });
}

/** The service fails for one phone, says that it is gone, or works again. */
function changeService({ random, run }) {
  random.pick(run.followers.phones).status = random.pick([201, 201, 500, 410]);
}

export const PUSH = {
  subscribe: { weight: 3, act: (scene) => subscribe(scene, scene.player()) },
  unsubscribe: { weight: 1, act: unsubscribe },
  changeService: { weight: 1, act: changeService },
};
