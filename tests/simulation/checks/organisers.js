// Only organisers organise. A co-organiser can do all that the creator can, but change who organises,
// and has the event among their own. An event is let go when its last organiser is, and no sooner.
import { ADMIN } from '../client.js';
import { FACT, since } from '../model/facts.js';
import { mayInvite } from '../model/invitations.js';
import { areApart, creatorOf, mayRun, surelyRuns, wasNeverAbandoned } from '../model/organisers.js';
import { mayBeErased, placeOf } from '../model/texts.js';
import { expectFact } from './acknowledged.js';
import { fault } from './fault.js';

const ORGANISERS_ONLY =
  /^((update|start|pause|resume|cancel)Tournament|reinstateEntrant|(send|get|erase)Roster|gradeList|createSlip|(adjudicate|correct)Match)$/;

const isForOrganisers = ({ id, values, about, caller }) =>
  ORGANISERS_ONLY.test(id) ||
  Boolean(values.body?.computer && id === 'joinTournament') ||
  (/Tournament$|Bye$/.test(id) && values.body?.player && about[0] !== caller.player);

const isModerating = ({ id, values }) =>
  id === 'updateTournament' &&
  Object.keys(values.body).every((field) => ['name', 'hidden', 'reason'].includes(field));

function* checkNaming(model, { caller, values: { id }, about: named, span }) {
  const { facts, players } = model;
  const creator = creatorOf(model, id);
  const wasNamed = (player) => facts.possible(FACT.named(id, player), span, { except: span });
  const changed = [...players.keys()].filter(
    (player) =>
      !facts.ever(FACT.removed(player)) &&
      wasNamed(player).every((value) => Boolean(value) !== named.includes(player)),
  );
  if (changed.length && caller !== ADMIN && caller.player !== creator)
    yield fault('a co-organiser changes who organises', changed.join(), id, caller.player);
  for (const player of changed.filter((one) => named.includes(one))) {
    if (areApart(facts, player, creator, span))
      yield fault('a co-organiser is named across a block', player, id, player, creator);
    if (caller !== ADMIN && !mayInvite(model, creator, player, span))
      yield fault('a co-organiser is named against their setting', player, id, player, creator);
  }
}

export function* onAnswer({ model }, exchange) {
  const { caller, id: operation, ok, values, body, span } = exchange;
  const id = model.matches.get(values.id)?.view.tournament ?? values.id;
  if (!model.tournaments.get(id)?.organiser) return;
  const isNaming = operation === 'updateTournament' && 'organisers' in values.body;
  if (ok && isNaming) yield* checkNaming(model, exchange);
  if (caller === ADMIN || !isForOrganisers(exchange)) return;
  // powers.js sees to these.
  if (isModerating(exchange) && ('hidden' in values.body || model.mayModerate(caller, span)))
    return;
  if (ok && !mayRun(model, id, caller.player, span, { except: span }))
    yield fault('somebody else acts as an organiser', operation, caller.player, id);
  const isRightlyRefused = values.from || (isNaming && caller.player !== creatorOf(model, id));
  if (
    body?.code === 'not_the_organiser' &&
    !isRightlyRefused &&
    surelyRuns(model, id, caller.player, span)
  )
    yield fault('an organiser is turned away', operation, caller.player, id);
}

/** A message may wait for long, so only a part that was never theirs since its making tells. */
export function* onNews({ model }, { listener, message, webhook }) {
  if (!webhook?.madeAt || !listener.player || !/^tournament\.(?!invited)/.test(message.type))
    return;
  const { id, entrants } = message.data;
  const { facts, tournaments } = model;
  const span = since(Math.max(model.tournamentIsNewerThan(message.data), webhook.madeAt));
  const mayHavePart =
    !tournaments.get(id)?.organiser ||
    mayRun(model, id, listener.player, span) ||
    facts.ever(FACT.entered(id, listener.player)) ||
    facts.ever(FACT.lostAnswer(id));
  if (!mayHavePart)
    yield fault(
      'a webhook tells of a tournament in which its owner has no part',
      `${message.type}, with ${entrants}`,
      id,
      listener.player,
    );
}

/** Whoever has a password or a recovery code can come back, however often they sign out. */
function isGone(model, player) {
  const why = model.whyGone(player);
  const hasWayBack = [FACT.password, FACT.recoveryCode].some((way) => model.facts.maybe(way(player)));
  return why && (why !== 'signed out' || !hasWayBack);
}

function* checkWaiting(model, { id, status, paused, starts_at: startsAt, started_at: startedAt }) {
  const { facts, players } = model;
  // Too few entrants at its start cancel it, and so does the end of a ladder that never began.
  const hadNoDate = !facts.ever(FACT.startsAt(id)) && (startedAt || !facts.ever(FACT.endsAt(id)));
  if (
    status === 'cancelled' &&
    hadNoDate &&
    !facts.ever(FACT.cancelled(id)) &&
    wasNeverAbandoned(model, id)
  )
    yield fault('an event is cancelled while an organiser is left', id, id);

  const organisers = [...players.keys()].filter((player) => mayRun(model, id, player));
  if (!organisers.every((player) => isGone(model, player))) return;
  const areAllRemoved = organisers.every((player) => model.whyGone(player) === 'removed');
  if (status === 'open' && (!startsAt || areAllRemoved))
    yield fault('an open event waits for organisers who have all gone', id, id, ...organisers);
  // The admin may pause it afterwards, and then means to.
  const lastPause = facts.history(FACT.paused(id)).at(-1)?.span;
  const wasThere = (player) =>
    !facts.maybe(FACT.removed(player), lastPause) &&
    !facts.maybe(FACT.suspended(player), lastPause) &&
    surelyRuns(model, id, player, lastPause) &&
    players
      .get(player)
      .tokens.some(
        ({ text, scope }) => scope === 'full' && !facts.maybe(FACT.ended(text), lastPause),
      );
  if (status === 'running' && paused && lastPause && [...players.keys()].some(wasThere))
    yield fault('a pause outlasts the organisers', id, id, ...organisers);
}

/** Without its note, it may be any correction whose note may have been erased. */
function* checkAuthor({ model: { facts }, texts }, players, { id, correction: { note, by } }) {
  const isErased = (text) =>
    text.kind === 'correction' && placeOf(text) === id && mayBeErased(facts, text);
  const authors = note
    ? [facts.history(FACT.author(note)).at(-1)?.value]
    : [...texts.values()].filter(isErased).map(({ author }) => author);
  const isRight = (author) =>
    author ? (players.get(author)?.name ?? by?.match(/^deleted-.*/)?.[0]) === by : by === null;
  if (!authors.some(isRight))
    yield fault(
      'a correction names somebody else as its author',
      `${by}, for "${note}"`,
      id,
      ...authors,
    );
}

function* checkWebhooks({ model, followers }, { id: player, webhooks: listed }, tournaments) {
  const { facts } = model;
  const isIdle = ({ id }) => listed.some((one) => one.id === id && one.enabled && !one.waiting);
  if (facts.ever(FACT.suspended(player))) return;
  for (const { key, madeAt, id: webhook } of [...model.webhooks.values()].filter(isIdle)) {
    for (const { id, status } of tournaments.values()) {
      const isDue =
        status === 'finished' &&
        model.tournaments.get(id).endsAfter > madeAt &&
        surelyRuns(model, id, player, since(madeAt));
      if (isDue && !followers.messages.has(`${key} tournament.finished ${id}`))
        yield fault(
          "an organiser's webhook misses the end of their event",
          key,
          id,
          webhook,
          player,
        );
    }
  }
}

export function* atRest(run, { players, tournaments, matches, records, accounts }) {
  const { model } = run;
  for (const tournament of tournaments.values()) {
    const { id, organiser_ids: named } = tournament;
    if (!model.tournaments.get(id).organiser) continue;
    for (const player of [...model.players.keys()].filter((one) => players.has(one))) {
      const fact = FACT.named(id, player);
      yield* expectFact(model.facts, 'a co-organiser', fact, named.includes(player), id, player);
    }
    yield* checkWaiting(model, tournament);
    for (const { id: player, organised } of accounts) {
      const isListed = organised.some((one) => one.id === id);
      if (isListed ? !mayRun(model, id, player) : surelyRuns(model, id, player))
        yield fault("an organiser's list of events is wrong", `listed: ${isListed}`, id, player);
    }
  }
  for (const match of [...matches.values(), ...records.values()])
    if (match.correction) yield* checkAuthor(run, players, match);
  for (const account of accounts) yield* checkWebhooks(run, account, tournaments);
}
