// What a request puts in the log of moderation.
//
// An act here has those members of the log's item that the request tells. It `isSure` if the request
// succeeded and surely changed something, since a repeat that changes nothing is not logged.
import { operations } from '../../web/support/schemas.js';
import { isAdmin } from '../world/world.js';
import { FACT, FACT_OF_RIGHT } from './facts.js';
import { mayRun } from './organisers.js';
import { mayBeErased } from './texts.js';

const SURELY = { sure: true, may: true };
const PERHAPS = { sure: false, may: true };

const ACTIONS_OF_RIGHT = {
  moderator: ['remove_moderator', 'add_moderator'],
  may_enrol: ['forbid_enrolling', 'allow_enrolling'],
};

function* onPlayer({ facts }, { values: { name, body }, about: [player], span }) {
  const act = (action, more) => ({ action, player_id: player, ...more });
  for (const [right, actions] of Object.entries(ACTIONS_OF_RIGHT)) {
    if (!(right in body)) continue;
    const change = facts.wasChanged(FACT_OF_RIGHT[right](player), body[right], span);
    yield [act(actions[Number(body[right])]), change];
  }
  if (body.name) yield [act('rename', { detail: name }), body.name === name ? PERHAPS : SURELY];
  if (!('suspended' in body)) return;
  const change = facts.wasChanged(FACT.suspended(player), body.suspended, span);
  if (!body.suspended) return yield [act('lift_suspension'), change];
  // A new reason is a change too, and so is the admin's taking it over.
  yield [act('suspend'), body.reason ? SURELY : { ...change, may: true }];
}

function* onSite({ facts }, { values: { body }, span }) {
  for (const [name, text] of Object.entries(body).filter(([field]) => field !== 'reason'))
    yield [
      { action: 'edit_site', detail: name },
      facts.wasChanged(FACT.siteText(name), text, span),
    ];
}

function* onText({ facts }, { values: { id }, span }, texts) {
  const written = facts.history(FACT.note(id)).filter(({ isSure }) => isSure);
  const isThere = ({ value, span: writing }) =>
    writing.outcome === 'done' &&
    writing.answered < span.sent &&
    !mayBeErased(facts, texts.of(value), { except: span });
  const may = facts.ever(FACT.note(id)) || facts.ever(FACT.corrected(id));
  yield [
    { action: 'erase_text', match: id },
    { sure: written.some(isThere), may },
  ];
}

function* onAnnulment({ facts }, { values: { id }, about, span }) {
  const before = facts.possible(FACT.annulled(id), span, { except: span });
  const mayHaveBeenSwept = about.some((player) => facts.ever(FACT.winsAnnulled(player)));
  yield [
    { action: 'annul_match', match: id },
    { sure: !before.some(Boolean) && !mayHaveBeenSwept, may: !before.every(Boolean) },
  ];
}

/** One that annuls nothing is not logged. A repeat joins one that is still under way. */
function* onWins({ facts }, { about: [player], span, body }) {
  const isFirst = facts.history(FACT.winsAnnulled(player)).every((claim) => claim.span === span);
  const may = !(body?.finished && !body.annulled);
  yield [
    { action: 'annul_player', player_id: player },
    { sure: isFirst && body?.annulled > 0, may },
  ];
}

function* onTournament(model, { caller, values: { id, body }, span }) {
  const { name, hidden, reason: _, ...others } = body;
  const act = (action) => ({ action, tournament: id });
  // Without a reason, it may be given as an organiser's.
  const isOrganisers = !body.reason && (isAdmin(caller) || mayRun(model, id, caller.player, span));
  if (name) yield [act('rename_tournament'), isOrganisers ? PERHAPS : SURELY];
  if ('hidden' in body) {
    const change = model.facts.wasChanged(FACT.hidden(id), hidden, span);
    yield [act(hidden ? 'hide_tournament' : 'show_tournament'), change];
  }
  if (isAdmin(caller) && Object.keys(others).length)
    yield [{ ...act('run_tournament'), detail: 'change' }, PERHAPS];
}

const always =
  (action) =>
  (_model, { about }) => [[{ action, player_id: about[0] }, SURELY]];

/** By operation. Each gives pairs of an act, and whether it is `sure` to be logged or only `may` be. */
const BY_MODERATORS = {
  updatePlayer: onPlayer,
  recoverPlayer: always('recover'),
  deletePlayer: always('remove'),
  updateSite: onSite,
  eraseMatchText: onText,
  annulMatch: onAnnulment,
  annulPlayer: onWins,
  closeReport: ({ facts }, { values: { id }, span }) => [
    [{ action: 'close_report', report: id }, facts.wasChanged(FACT.closed(id), true, span)],
  ],
  updateTournament: onTournament,
};

/** Anybody may do these, but the admin does them by a power. */
const BY_THE_ADMIN = {
  register: (_model, { ok, body }) => [
    [{ action: 'register', ...(ok && { player_id: body.id }) }, SURELY],
  ],
  createWebhook: () => [[{ action: 'add_webhook' }, SURELY]],
  deleteWebhook: () => [[{ action: 'remove_webhook' }, SURELY]],
};

const isFirst = (facts, fact, span) => !facts.maybe(fact, span, { except: span });

/** The `detail` of the admin's running of a tournament, and whether the request surely changed it. */
const RUNNING = {
  startTournament: [
    'start',
    (facts, { values: { id }, span }) =>
      isFirst(facts, FACT.started(id), span) && !facts.ever(FACT.startsAt(id)),
  ],
  cancelTournament: [
    'cancel',
    (facts, { values: { id }, span, body }) =>
      isFirst(facts, FACT.cancelled(id), span) && body?.cancel_reason === 'admin',
  ],
  pauseTournament: [
    'pause',
    (facts, { values: { id }, span }) => isFirst(facts, FACT.paused(id), span),
  ],
  resumeTournament: ['resume'],
  adjudicateMatch: [
    'adjudicate',
    (facts, { values: { id }, span }) => isFirst(facts, FACT.adjudicated(id), span),
  ],
  correctMatch: ['correct', () => true],
  reinstateEntrant: [
    'reinstate',
    (facts, { values: { id }, about: [player], span }) =>
      facts.wasChanged(FACT.disqualified(id, player), false, span).sure,
  ],
  withdrawFromTournament: [
    'withdraw',
    (facts, { values: { id, body }, about: [player], span }) =>
      body.disqualify && isFirst(facts, FACT.disqualified(id, player), span),
  ],
  sendRoster: [
    'roster',
    (_facts, { body }) => body?.items?.some((row) => row.status === 'created'),
  ],
  eraseRoster: ['erase_roster'],
  createSlip: ['slip', () => true],
  handInProgram: ['program', (_facts, { status }) => status === 202],
};

/** Whatever else the admin changes under a tournament or one of its matches. */
function* onRunning(model, exchange) {
  const { id: operation, values } = exchange;
  const { method, path } = operations.get(operation);
  const isRead = method === 'GET' || operation === 'gradeList' || values.dry_run;
  if (isRead || !/^\/v1\/(tournaments|matches)\//.test(path)) return;
  const tournament = model.matches.get(values.id)?.view.tournament ?? values.id;
  const [verb, surelyChanges] = RUNNING[operation] ?? [];
  const detail = values.body?.disqualify ? 'disqualify' : verb;
  yield [
    { action: 'run_tournament', tournament, ...(detail && { detail }) },
    { sure: Boolean(surelyChanges?.(model.facts, exchange)), may: true },
  ];
}

export function findActs({ model, texts }, exchange) {
  const { id, caller, span, values } = exchange;
  if (span.outcome === 'refused' || !exchange.mayModerate) return [];
  const find = BY_MODERATORS[id] ?? (isAdmin(caller) && (BY_THE_ADMIN[id] ?? onRunning));
  const reason = (id.startsWith('annul') ? values.body.note : values.body?.reason) ?? null;
  return [...(find ? find(model, exchange, texts) : [])]
    .filter(([, { may }]) => may)
    .map(([act, { sure }]) => ({
      ...act,
      by_id: caller.player ?? null,
      ...(id in BY_MODERATORS && { reason }),
      isSure: sure && span.outcome === 'done',
      operation: id,
    }));
}
