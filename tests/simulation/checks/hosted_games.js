// A hosted game is played by its entrants' latest ready programs. It is lost only by its moves, a
// reported failure, a ruling, a withdrawal or for want of a program. One that its host loses is
// played again as it was. (acknowledged.js checks the moves and the rulings.)
import { FACT } from '../model/facts.js';
import { SIDES, isComputer, otherSide, seatedIds } from '../model/shapes.js';
import { expectFact } from './acknowledged.js';
import { compare, fault, only } from './fault.js';

function mayHaveLeft({ facts }, { id, standings }, player) {
  return (
    facts.history(FACT.entered(id, player)).some(({ value }) => !value) ||
    facts.ever(FACT.removed(player)) ||
    facts.ever(FACT.suspended(player)) ||
    standings.some((row) => row.player_id === player && row.withdrawn)
  );
}

function* checkProgram(model, tournament, match, side) {
  const { facts } = model;
  const [player] = match.player_ids[side];
  if (isComputer(match.players[side][0]) || facts.ever(FACT.removed(player))) return;
  const about = [tournament.id, match.id, player];
  const made = model.whenMade(match.id);
  const sha256 = match.programs[side];
  const verdictsOf = ({ id, status }) =>
    // One that is ready without a trial came from an earlier stage.
    status === 'ready' && !facts.ever(FACT.verdict(id))
      ? ['ready']
      : facts.possible(FACT.verdict(id), made);
  const versions = tournament.extras.programs.filter((one) => one.player_id === player);
  const place = versions.findIndex(
    (version) => version.sha256 === sha256 && verdictsOf(version).includes('ready'),
  );
  if (sha256 && place < 0) yield fault('a game has a program that was not ready', sha256, ...about);
  // A forfeit by withdrawal is made without a host, and without regard to programs.
  const isByLeaving =
    !model.hostedGames.has(match.id) &&
    seatedIds(match).some((one) => mayHaveLeft(model, tournament, one));
  if (isByLeaving) return;

  const pairedAfter = model.roundIsNewerThan(tournament.id, match.round);
  for (const version of sha256 ? versions.slice(0, Math.max(place, 0)) : versions) {
    const verdicts = verdictsOf(version);
    if (verdicts.every((verdict) => verdict === 'ready'))
      yield fault("a game lacks an entrant's latest ready program", version.id, ...about);
    const wasInTime = model.programs.get(version.id)?.span.answered < pairedAfter;
    if (wasInTime && verdicts.every((verdict) => !verdict))
      yield fault('a game does not wait for a trial', version.id, ...about);
  }
}

function* checkResult(model, tournament, match) {
  const { facts } = model;
  const { id, result, ply, player_ids: ids } = match;
  const about = [tournament.id, id, ...seatedIds(match)];
  const failure = result?.reason === 'timeout' ? 'timeout' : result?.cause;
  yield* expectFact(facts, 'a failure', FACT.failure(id), failure, ...about);
  const sideToMove = SIDES[ply % 2];
  if (failure && result.winner !== otherSide(sideToMove))
    yield fault('a failure is put down to the wrong side', JSON.stringify(result), ...about);
  for (const side of result?.reason === 'forfeit' ? SIDES : []) {
    const isAbsent = !match.programs[side] && !isComputer(match.players[side][0]);
    if (result.winner !== side && !isAbsent && !mayHaveLeft(model, tournament, ids[side][0]))
      yield fault('an entrant with a program forfeits', side, ...about);
  }
}

function* checkThinking(facts, { id, opening_plies: opening, think_ms: times }) {
  for (let ply = opening; ply < times.length; ply++)
    yield* expectFact(facts, "a move's time", FACT.thinkMs(id, ply), times[ply], id);
}

/** `later` are the tournament's games that were made after it, in their order. */
function* checkAbort(model, tournament, match, later) {
  const { facts, hostedGames } = model;
  const { id, aborted, round } = match;
  const about = [tournament.id, id];
  if (aborted.reason !== 'host_lost') return;
  if (facts.ever(FACT.outlivedByHost(id)) && !facts.ever(FACT.hostsTrouble(id)))
    yield fault('a game is taken from a host that is there', id, ...about, hostedGames.get(id).host);
  const isOfPair = (one) => seatedIds(match).every((player) => seatedIds(one).includes(player));
  const again = later.find((one) => one.round === round && isOfPair(one));
  if (!again) return;
  const kind = 'a game is played again otherwise than it was';
  yield* compare(kind, again, only(match, ['player_ids', 'options']), ...about, again.id);
  const [first, second] = [hostedGames.get(id), hostedGames.get(again.id)];
  if (first && second) yield* compare(kind, second, only(first, ['opening']), ...about, again.id);
}

/**
 * The list goes by the date. Once that has gone back, the order of two games is not always known: one
 * with the same sides counts if it may be later, and any other only if it surely is.
 */
function findLater({ model, world }, games, place) {
  if (!world.time.hasGoneBack) return games.slice(place + 1);
  const match = games[place];
  const { sent, answered } = model.whenMade(match.id);
  const hasSameSides = (one) => one !== match && seatedIds(one).join() === seatedIds(match).join();
  const nearest = (one, other) => model.whenMade(one.id).answered - model.whenMade(other.id).answered;
  return [
    ...games.filter((one) => hasSameSides(one) && model.whenMade(one.id).answered > sent).sort(nearest),
    ...games.filter((one) => model.whenMade(one.id).sent > answered).sort(nearest),
  ];
}

export function* atRest(run, { tournaments, matches, records }) {
  const { model } = run;
  for (const tournament of tournaments.values()) {
    // The list has the newest first.
    const games = [...matches.values()].filter((one) => one.tournament === tournament.id).reverse();
    for (const [place, match] of games.entries()) {
      const { id, programs, rated } = match;
      if (Boolean(programs) !== tournament.hosted || (programs && rated))
        yield fault('a game is not hosted as its event is', JSON.stringify(programs), id);
      if (!programs) continue;
      for (const side of SIDES) yield* checkProgram(model, tournament, match, side);
      yield* checkResult(model, tournament, match);
      if (match.aborted) yield* checkAbort(model, tournament, match, findLater(run, games, place));
      if (records.has(id)) yield* checkThinking(model.facts, records.get(id));
    }
  }
}
