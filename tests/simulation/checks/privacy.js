// A label or an id from a class list reaches only the admin, and the organisers of an event that was
// told of that person. A pupil's own data has theirs. Nothing that is pushed or published has one. A
// token or a code is shown once.
import { ADMIN } from '../client.js';
import { findSecrets } from '../crowd/schools.js';
import { FACT } from '../model/facts.js';
import { mayRun } from '../model/organisers.js';
import { mayDrawOn } from '../model/rosters.js';
import { fault } from './fault.js';
import { asText, wordingOf } from './wording.js';

/** A slip's code is the shortest. */
const LIKE_A_CREDENTIAL = /[\w-]{15,}/g;

/** The tournaments whose rosters an answer may tell of. */
function findOpenRosters(model, { caller, id: operation, values: { id, format }, span }) {
  if (format === 'html' || !mayRun(model, id, caller.player, span)) return [];
  return ['sendRoster', 'gradeList'].includes(operation)
    ? mayDrawOn(model, id, caller.player, span)
    : [id];
}

function* checkSecrets({ model }, exchange, text) {
  const { caller, id: by, values } = exchange;
  const shown = new Set(findSecrets(text));
  if (!shown.size || (caller.token === ADMIN.token && values.format !== 'html')) return;
  const rosters = findOpenRosters(model, exchange);
  const sent = /Roster|List/.test(by) ? findSecrets(asText(values.body)) : [];
  const own = by === 'exportMe' && model.players.get(caller.player)?.person;
  const isKnown = (person) =>
    person === own || rosters.some((id) => model.facts.ever(FACT.knows(id, person)));
  for (const secret of shown) {
    if (!sent.includes(secret) && !model.secrets.get(secret)?.some(isKnown))
      yield fault(
        `a label or an id leaks, by ${by}`,
        `${caller.name} is shown number ${secret}`,
        values.id,
        caller.player,
      );
  }
}

function* checkCredentials({ followers: { credentials } }, reader, by, body, text) {
  for (const word of text.match(LIKE_A_CREDENTIAL) ?? []) {
    if (credentials.has(word))
      yield fault(
        `a token or a code is shown again, by ${by}`,
        `${reader.name} is shown ${word}`,
        reader.player,
      );
  }
  for (const { token, code } of [body ?? {}, ...(body?.items ?? [])].filter((one) => one.token))
    credentials.add(token).add(code);
  if (by === 'createRecoveryCode' && !body.status) credentials.add(body.code);
}

export function* onAnswer(run, exchange) {
  const { caller, id, body } = exchange;
  const text = wordingOf(exchange);
  yield* checkSecrets(run, exchange, text);
  yield* checkCredentials(run, caller, id, body, text);
}

export function* onNews(run, news) {
  const { listener, by, body } = news;
  const text = wordingOf(news);
  if (findSecrets(text).length)
    yield fault(`a label or an id leaks, by ${by}`, text, body.id, listener.player);
  yield* checkCredentials(run, listener, by, body, text);
}
