// Only moderators moderate, and only the admin acts on a moderator, names one, removes a player or
// writes the site's texts. Nobody who may is turned away, and what they have done holds.
import { FACT, SITE_TEXTS } from '../model/facts.js';
import { creatorOf, mayRun } from '../model/organisers.js';
import { accusedIn, mayBeAccusedIn } from '../model/reports.js';
import { seatedIds } from '../model/shapes.js';
import { mayBeErased, ownersOf, placeOf } from '../model/texts.js';
import { isAdmin } from '../world/world.js';
import { expectFact } from './acknowledged.js';
import { fault } from './fault.js';

const MODERATORS_ONLY =
  /^((update|recover|annul)Player|annulMatch|eraseMatchText|listActs|listReports|(get|close)Report)$/;
const LIKE_THE_SERVERS = /^(admin|moderator|morpion moderator)$/i;

const isForTheAdmin = ({ id, values: { body } }) =>
  ['deletePlayer', 'updateSite'].includes(id) ||
  (id === 'updatePlayer' && ('moderator' in body || 'may_enrol' in body));

function isForModerators(model, { id, caller, values, span }) {
  if (id === 'listPlayers') return values.moderator || values.suspended || values.may_enrol;
  if (id === 'listTournaments') return values.hidden;
  if (id !== 'updateTournament') return MODERATORS_ONLY.test(id);
  const isTitleAlone = Object.keys(values.body).every((field) =>
    ['name', 'reason'].includes(field),
  );
  return (
    'hidden' in values.body || (isTitleAlone && !mayRun(model, values.id, caller.player, span))
  );
}

/** On whom a request `surely` acts, and on whom it `may`. The admin, as an author, is undefined. */
function findSubjects({ model, texts }, { id, caller, values, about, span, body }) {
  if (id === 'updateTournament') {
    const creator = creatorOf(model, values.id);
    const mayHelp =
      mayRun(model, values.id, caller.player, span) ||
      model.facts.ever(FACT.named(values.id, caller.player));
    return { surely: [creator], may: mayHelp ? [creator, caller.player] : [creator] };
  }
  if (id === 'annulMatch') {
    const mayBeSeated = (player) =>
      model.matches.get(values.id).named.has(player) ||
      model.facts.ever(FACT.seated(values.id, player));
    return {
      surely: body.player_ids ? seatedIds(body) : [],
      may: [...model.players.keys()].filter(mayBeSeated),
    };
  }
  if (id === 'eraseMatchText') {
    const written = [...texts.values()].filter(
      (text) => ['note', 'correction'].includes(text.kind) && placeOf(text) === values.id,
    );
    const isThere = (text) =>
      !text.isHosts &&
      model.facts
        .possible(FACT.note(values.id), span)
        .every((note) => note && texts.of(note) === text) &&
      !mayBeErased(model.facts, text, { except: span });
    return { surely: written.filter(isThere).flatMap(ownersOf), may: written.flatMap(ownersOf) };
  }
  if (!/^(get|close)Report$/.test(id)) return { surely: about, may: about };
  const report = model.reports.get(values.id);
  const accused = accusedIn(model, report).filter((one) => one !== report.reporter_id);
  return { surely: id === 'closeReport' ? accused : [], may: mayBeAccusedIn(model, report) };
}

/** What else keeps it for the admin. `holds` is `surely` or `maybe`. */
function findOtherBar(model, { id, values, about: [player], span }, holds) {
  const { facts, players } = model;
  const hasPupils = () =>
    [...players.values()].some(({ madeIn }) => madeIn && creatorOf(model, madeIn) === player);
  const mayHavePupils = () =>
    hasPupils() ||
    [...model.tournaments.keys()].some((one) => facts.ever(FACT.sentList(one, player)));
  if (id === 'recoverPlayer') {
    const isTeacher =
      facts[holds](FACT.mayEnrol(player), span) || (holds === 'maybe' && mayHavePupils());
    return isTeacher && 'a moderator recovers a teacher';
  }
  if (id !== 'updatePlayer' || !('suspended' in values.body)) return null;
  const before = facts.possible(FACT.suspendedByAdmin(player), span, { except: span });
  const isAdmins =
    holds === 'surely' ? !values.body.suspended && before.every(Boolean) : before.some(Boolean);
  return isAdmins && "a moderator lifts the admin's suspension";
}

function* checkSuccess(run, exchange) {
  const { model } = run;
  const { caller, id, span, values } = exchange;
  const about = [caller.player, values.id, ...exchange.about];
  if (!model.mayModerate(caller, span))
    return yield fault('somebody else acts as a moderator', id, ...about);
  if (isAdmin(caller)) return;
  const isModerator = (player) => model.isSurelyModerator(player, span);
  if (findSubjects(run, exchange).surely.some(isModerator))
    yield fault('a moderator acts on a moderator', id, ...about);
  const bar = findOtherBar(model, exchange, 'surely');
  if (bar) yield fault(bar, id, ...about);
}

function* checkRefusal(run, exchange) {
  const { model } = run;
  const { caller, id, span, values, body } = exchange;
  if (
    !['forbidden', 'not_the_organiser'].includes(body.code) ||
    !model.surelyModerates(caller, span)
  )
    return;
  const mayBeAbove = (player) => !player || model.facts.maybe(FACT.moderator(player), span);
  const hasGrounds =
    !isAdmin(caller) &&
    (findSubjects(run, exchange).may.some(mayBeAbove) || findOtherBar(model, exchange, 'maybe'));
  if (!hasGrounds)
    yield fault(
      'a moderator is turned away',
      `${id}: ${body.detail}`,
      caller.player,
      values.id,
      ...exchange.about,
    );
}

/** Whether somebody is suspended, and why, is for moderators. Their rights are for themselves too. */
function* checkProfiles(model, { caller, id, span, body }) {
  for (const player of [body, ...(body?.items ?? [])].filter((one) => one?.scores)) {
    const isOwn = player.id === caller.player || ['register', 'createToken'].includes(id);
    const members = [
      'suspended',
      'suspension_reason',
      ...(isOwn ? [] : ['moderator', 'may_enrol']),
    ];
    if (members.some((member) => member in player) && !model.mayModerate(caller, span))
      yield fault("a player's standing is shown to somebody else", id, caller.player, player.id);
  }
}

function* checkNotice({ facts }, { caller, span, body }) {
  const isOneOf = (fact, text) => facts.possible(fact, span).some((one) => (one || null) === text);
  if (
    !isOneOf(FACT.suspensionReason(caller.player), body.reason) ||
    !isOneOf(FACT.siteText('contact'), body.contact)
  )
    yield fault(
      'somebody who is suspended is not told why, or whom to ask',
      JSON.stringify(body),
      caller.player,
    );
}

function* checkLock(model, { caller, values: { id }, span }) {
  if (model.facts.surely(FACT.erased(id), span) && !model.mayModerate(caller, span))
    yield fault("an organiser replaces a moderator's title", id, id, caller.player);
}

export function* onAnswer(run, exchange) {
  const { model } = run;
  const { ok, id, caller, values, body } = exchange;
  yield* checkProfiles(model, exchange);
  if (body?.code === 'suspended' && caller.player) yield* checkNotice(model, exchange);
  if (ok && ['register', 'updateMe'].includes(id) && LIKE_THE_SERVERS.test(body.name))
    yield fault("somebody takes a name that is the server's", body.name, body.id);
  if (ok && id === 'updateTournament' && values.body.name) yield* checkLock(model, exchange);
  if (isForTheAdmin(exchange)) {
    if (ok && !isAdmin(caller))
      yield fault(
        'somebody else acts as the admin',
        id,
        caller.player,
        values.id,
        ...exchange.about,
      );
  } else if (isForModerators(model, exchange))
    yield* (ok ? checkSuccess : checkRefusal)(run, exchange);
}

export function* atRest({ model }, { players, site, tournaments }) {
  const { facts } = model;
  for (const { id, name, ...player } of players.values()) {
    if (facts.surely(FACT.retired(name)))
      yield fault('a retired name is taken', name, id, ...facts.possible(FACT.retired(name)));
    if (!model.players.has(id)) continue;
    yield* expectFact(facts, 'a moderator', FACT.moderator(id), player.moderator, id);
    yield* expectFact(facts, 'a right to enrol', FACT.mayEnrol(id), player.may_enrol, id);
    const reason = player.suspension_reason;
    yield* expectFact(facts, "a suspension's reason", FACT.suspensionReason(id), reason, id);
  }
  for (const name of SITE_TEXTS)
    yield* expectFact(facts, "a site's text", FACT.siteText(name), site[name]);
  for (const { id, hidden } of tournaments.values())
    yield* expectFact(facts, 'a hiding', FACT.hidden(id), hidden, id);
}
