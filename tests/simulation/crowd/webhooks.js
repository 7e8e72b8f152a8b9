// Webhooks, and the server of the crowd's own that receives them.
import { ADMIN } from '../client.js';
import { FACT, now } from '../model/facts.js';

function someOwner(scene) {
  const { random } = scene;
  if (random.chance(0.1)) return ADMIN;
  return scene.as(scene.player(({ kind }) => kind === 'organiser' || random.chance(0.4)));
}

export async function createWebhook(scene, owner) {
  const { run, model } = scene;
  const key = `hook-${run.serial()}`;
  // Before the answer, since a message may come sooner.
  const webhook = { key, owner, lastMessageAt: 0 };
  model.webhooks.set(key, webhook);
  const { ok, body, span } = await scene.create(owner, 'createWebhook', {
    body: { url: `${run.receiver.url}/${key}` },
  });
  if (ok) Object.assign(webhook, { id: body.id, madeAt: span.answered });
  if (span.outcome === 'refused') model.webhooks.delete(key);
}

async function deleteWebhook(scene) {
  const { model, facts, random } = scene;
  const made = [...model.webhooks.values()].filter(
    ({ id, key }) => id && !facts.surely(FACT.deleted(key)),
  );
  const { id, key, owner } = random.pick(made);
  await scene.ask(owner, 'deleteWebhook', { id }, { claims: [[FACT.deleted(key), true]] });
}

/** The receiver fails now and then, so that messages wait and come again. */
export const receiveFor = (run, random) => (key, message) => {
  const webhook = run.model.webhooks.get(key);
  if (!webhook) return 410;
  // Messages come one at a time, so this one was sent after the last had come.
  const news = {
    listener: webhook.owner,
    by: 'a webhook',
    webhook,
    after: webhook.lastMessageAt,
    message,
    body: message.data,
  };
  webhook.lastMessageAt = now();
  run.followers.messages.add(`${key} ${message.type} ${message.data.id}`);
  run.tally.count('a message by webhook');
  run.check('onNews', news);
  return random.chance(0.05) ? 500 : 204;
};

export const WEBHOOKS = {
  createWebhook: { weight: 3, act: (scene) => createWebhook(scene, someOwner(scene)) },
  listWebhooks: { weight: 1, act: (scene) => scene.ask(someOwner(scene), 'listWebhooks') },
  deleteWebhook: { weight: 1, act: deleteWebhook },
};
