// A program is kept as it was handed in. It, its file and its logs reach only its entrant, the
// organisers and the admin.
import { ADMIN } from '../client.js';
import { FACT } from '../model/facts.js';
import { mayRun, surelyRuns } from '../model/organisers.js';
import { findMarks, maySee, sha256Of } from '../model/programs.js';
import { sideOf } from '../model/shapes.js';
import { expectFact } from './acknowledged.js';
import { compare, fault } from './fault.js';
import { asText, wordingOf } from './wording.js';

function* checkMarks(model, exchange) {
  const { caller, id: by, values, span } = exchange;
  if (caller.token === ADMIN.token) return;
  const sent = findMarks(values.filename ?? '');
  for (const mark of new Set(findMarks(wordingOf(exchange)))) {
    const thing = model.marks.get(mark);
    if (!sent.includes(mark) && !(thing && maySee(model, thing, caller.player, span)))
      yield fault(
        `a program, a file or a log leaks, by ${by}`,
        `${caller.name} is shown ${mark}`,
        thing?.tournament,
        caller.player,
      );
  }
}

const surelyMaySee = (model, { tournament, player }, { caller, span }) =>
  caller.token === ADMIN.token ||
  caller.player === player ||
  surelyRuns(model, tournament, caller.player, span);

function* checkVersion(model, exchange) {
  const { id: by, values, status, body } = exchange;
  const program = model.programs.get(values.id);
  if (!program || model.facts.ever(FACT.removed(program.player))) return;
  const about = [values.id, program.tournament, program.player];
  if (by === 'getProgramFile' && status === 200 && sha256Of(body) !== program.sha256)
    yield fault('a file is not as it was handed in', `${body.length} characters`, ...about);
  // No entrant here hands in so much that a file is cleared away.
  if (status === 404 && surelyMaySee(model, program, exchange))
    yield fault(`${by} turns away one who may see it`, body.detail, ...about);
}

function* checkLog(model, exchange) {
  const { caller, values, status, body, span } = exchange;
  const { view } = model.matches.get(values.id);
  const side = values.side ?? sideOf(view, caller.player);
  if (!side || !view.programs) return;
  const owner = { tournament: view.tournament, player: view.player_ids[side][0] };
  const isOwed = surelyMaySee(model, owner, exchange) && [200, 404].includes(status);
  if (!isOwed || model.facts.ever(FACT.removed(owner.player))) return;
  const logs = model.facts.possible(FACT.log(view.id, side), span).map((log) => log ?? '');
  if (!logs.includes(status === 200 ? body : ''))
    yield fault('a log is not as it was reported', `${asText(body)}, not ${logs}`, view.id);
}

function* checkHandingIn({ model, world }, { caller, values: { id }, about: [player], ok, span }) {
  const { facts } = model;
  if (!ok) return;
  const isAllowed = caller.token === ADMIN.token || mayRun(model, id, caller.player, span);
  if (caller.player !== player && !isAllowed)
    yield fault("somebody hands in another's program", player, id, caller.player);
  const isClosed = (closesAt) =>
    closesAt
      ? closesAt === 'now' && !world.time.hasGoneBack
      : facts.surely(FACT.started(id), span) &&
        !facts.possible(FACT.format(id), span).some((format) => !format || format === 'ladder');
  if (facts.possible(FACT.closesAt(id), span).every(isClosed))
    yield fault('a program is taken after handing in has closed', player, id, player);
}

export function* onAnswer(run, exchange) {
  const { model } = run;
  const { id } = exchange;
  yield* checkMarks(model, exchange);
  if (id === 'getProgram' || id === 'getProgramFile') yield* checkVersion(model, exchange);
  if (id === 'getMatchLog') yield* checkLog(model, exchange);
  if (id === 'handInProgram' && !exchange.showsThePast) yield* checkHandingIn(run, exchange);
}

export function* onNews(_run, news) {
  const { listener, by } = news;
  const [mark] = findMarks(wordingOf(news));
  if (mark) yield fault(`a program, a file or a log leaks, by ${by}`, mark, listener.player);
}

function* checkListed(model, { id, status, extras: { programs } }, players) {
  for (const [place, program] of programs.entries()) {
    const { id: version, player_id: player } = program;
    const about = [id, version, player];
    if (!players.has(player)) continue;
    const newer = programs.slice(0, place).filter((one) => one.player_id === player);
    const plays = program.status === 'ready' && !newer.some((one) => one.status === 'ready');
    const { name } = players.get(player);
    yield* compare('a version is listed wrongly', program, { plays, player: name }, ...about);
    const known = model.programs.get(version);
    if (!known) continue;
    const isOlder = (one) => model.programs.get(one.id)?.span.answered < known.span.sent;
    if (newer.some(isOlder)) yield fault('versions are out of order', version, ...about);
    // One that still waits at the end of its event fails.
    const verdict = program.status !== 'waiting' && program.status;
    if (verdict !== 'failed' || ['open', 'running'].includes(status))
      yield* expectFact(model.facts, 'a verdict', FACT.verdict(version), verdict, ...about);
  }
}

export function* atRest({ model }, { tournaments, players }) {
  for (const [id, { tournament, player, sha256 }] of model.programs) {
    if (!players.has(player)) continue;
    const listed = tournaments.get(tournament)?.extras.programs.find((one) => one.id === id);
    yield* compare('a program is lost', listed, { sha256, player_id: player }, tournament, id, player);
  }
  for (const tournament of tournaments.values()) yield* checkListed(model, tournament, players);
}
