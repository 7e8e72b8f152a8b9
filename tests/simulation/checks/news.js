// Those who may hear of a match do hear of it: an open stream is up to date, and a webhook misses no end.
import { description, today } from '../../web/support/schemas.js';
import { FACT } from '../model/facts.js';
import { isOver, sideOf } from '../model/shapes.js';
import { fault } from './fault.js';

function* checkStream({ caller, id: by, values, latest }, matches) {
  const isFollowed = (match) =>
    by === 'watchMatch' ? match.id === values.id : sideOf(match, caller.player);
  for (const match of matches.filter(isFollowed)) {
    const heard = latest.get(match.id);
    // A stream says nothing of what was over when it began, nor after it has told of an end.
    const isBehind = isOver(match) ? heard && !isOver(heard) : !(heard?.version >= match.version);
    if (isBehind)
      yield fault(
        `${by} falls behind`,
        `v${heard?.version}, not v${match.version}`,
        match.id,
        caller.player,
      );
  }
}

function* checkWebhook({ model, followers }, { key, id, owner, madeAt }, matches) {
  for (const match of matches.filter((one) => isOver(one) && sideOf(one, owner.player))) {
    const { endsAfter = 0 } = model.matches.get(match.id);
    if (endsAfter > madeAt && !followers.messages.has(`${key} match.ended ${match.id}`))
      yield fault(
        'a webhook misses the end of a match',
        `which is ${match.status}`,
        match.id,
        id,
        owner.player,
      );
  }
}

export function* onNews(_run, { message }) {
  if (!message) return;
  const { requestBody } = description.webhooks[message.type].post;
  const faults = today.findFaults(message, requestBody.content['application/json'].schema);
  if (faults.length)
    yield fault(
      `${message.type} departs from the API's description`,
      faults.join(),
      message.data.id,
    );
}

export function* atRest(run, { streams, accounts, matches }) {
  const { facts, webhooks } = run.model;
  const all = [...matches.values()];
  const wasAlwaysWelcome = ({ player, token }) =>
    ![FACT.suspended(player), FACT.removed(player), FACT.ended(token)].some((fact) =>
      facts.ever(fact),
    );
  for (const stream of streams) {
    if (['watchMatch', 'watchMyMatches'].includes(stream.id) && wasAlwaysWelcome(stream.caller))
      yield* checkStream(stream, all);
  }
  const idle = accounts
    .flatMap((account) => account.webhooks)
    .filter(({ enabled, waiting }) => enabled && !waiting);
  for (const webhook of webhooks.values()) {
    if (idle.some(({ id }) => id === webhook.id) && wasAlwaysWelcome(webhook.owner))
      yield* checkWebhook(run, webhook, all);
  }
}
