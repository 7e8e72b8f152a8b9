// No label or id from a class list reaches anyone but its organiser and the admin.
import { ADMIN } from '../client.js';
import { FACT } from '../model/facts.js';
import { fault } from './fault.js';

/** As crowd/rosters.js writes them. */
const SECRET = /secret(\d+)x/gi;

function* checkBody({ followers }, reader, by, body, subject) {
  if (reader.token === ADMIN.token) return;
  for (const [text, number] of JSON.stringify(body ?? '').matchAll(SECRET)) {
    if (followers.secrets.get(Number(number)) !== reader.player)
      yield fault(
        `a label or an id leaks, by ${by}`,
        `${reader.name} is shown ${text}`,
        subject,
        reader.player,
      );
  }
}

export function* onAnswer(run, { caller, id, values, body }) {
  yield* checkBody(run, caller, id, body, values.id);
}

export function* onNews(run, { listener, by, body, message }) {
  yield* checkBody(run, listener, by, message ?? body, body.id);
}

export function* atRest({ model }, { tournaments }) {
  for (const { id, standings } of tournaments.values()) {
    const row = standings.find(({ label, external_id }) => label || external_id);
    if (row && !model.facts.maybe(FACT.hasLabels(id)))
      yield fault(
        'a tournament has labels that were erased, or never sent to it',
        row.label,
        id,
        row.player_id,
      );
  }
}
