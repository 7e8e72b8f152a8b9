// Nothing that was acknowledged is lost, and nothing is there that was refused or never asked for.
import { FACT } from '../model/facts.js';
import { wasNeverAbandoned } from '../model/organisers.js';
import { isComputer, isOver, otherSide, seatsOf } from '../model/shapes.js';
import { compare, fault } from './fault.js';

/** Yields a fault unless the fact may have that value. False and undefined are the same. */
export function* expectFact(facts, kind, fact, value, ...about) {
  const possible = facts.possible(fact);
  if (!possible.some((one) => (one || null) === (value || null)))
    yield fault(
      `${kind} is not as acknowledged`,
      `${fact}: ${value}, not ${possible.map(String).join(' or ')}`,
      ...about,
    );
}

function* checkPlayers({ facts, players: known, webhooks }, { players, accounts }) {
  for (const id of known.keys()) {
    const player = players.get(id);
    yield* expectFact(facts, 'a removal', FACT.removed(id), !player, id);
    if (!player) continue;
    yield* expectFact(facts, 'a name', FACT.name(id), player.name, id);
    yield* expectFact(facts, 'a suspension', FACT.suspended(id), player.suspended, id);
  }
  for (const { id, name } of facts.ever(FACT.lostAnswer('a registration'))
    ? []
    : players.values()) {
    if (!known.has(id) && !isComputer(name))
      yield fault('an account is there that nobody asked for', name, id);
  }
  for (const { id, blocks, webhooks: listed } of accounts) {
    for (const other of players.keys()) {
      const isBlocked = blocks.some((blocked) => blocked.id === other);
      yield* expectFact(facts, 'a block', FACT.blocks(id, other), isBlocked, id, other);
    }
    for (const { key, owner, id: webhook } of webhooks.values()) {
      if (owner.player !== id || !webhook) continue;
      const isGone = !listed.some((one) => one.id === webhook);
      if (!facts.ever(FACT.ended(owner.token)))
        yield* expectFact(facts, 'a webhook', FACT.deleted(key), isGone, id, webhook);
      else if (!isGone && facts.surely(FACT.ended(owner.token)))
        yield fault('a webhook outlives its token', key, id, webhook);
    }
  }
}

function* checkMoves(facts, match, moves) {
  const { id, opening_plies: opening } = match;
  const mayHaveOthers =
    seatsOf(match).some(({ name }) => isComputer(name)) || facts.ever(FACT.lostAnswer(id));
  // One ply past the end, where a lost move would be.
  for (let ply = opening; ply <= moves.length; ply++) {
    if (mayHaveOthers && !facts.surely(FACT.move(id, ply))) continue;
    yield* expectFact(facts, 'a move', FACT.move(id, ply), moves[ply], id);
  }
}

function* checkEnding(facts, match) {
  const { id, result, player_ids: ids, correction } = match;
  const gaveUp = (player) =>
    facts.ever(FACT.resigned(id, player)) || facts.ever(FACT.removed(player));
  const agreed = (side) => ids[side].some((player) => facts.ever(FACT.wantsDraw(id, player)));
  const hasFailed = facts.ever(FACT.failure(id));
  if (result?.reason === 'resignation' && !hasFailed && !ids[otherSide(result.winner)].some(gaveUp))
    yield fault('a side that did not resign has lost by resignation', JSON.stringify(result), id);
  const resigner = seatsOf(match).find(({ name }) => name === match.resigned_by);
  if (resigner && !hasFailed && !gaveUp(resigner.id))
    yield fault('somebody who did not resign is said to have', resigner.name, id, resigner.id);
  if (result?.reason === 'agreement' && !(agreed('x') && agreed('o')))
    yield fault('a draw was not agreed by both', JSON.stringify(result), id);
  for (const seat of seatsOf(match)) {
    if (facts.surely(FACT.resigned(id, seat.id)) && result?.winner !== otherSide(seat.side))
      yield fault('a resignation is lost', JSON.stringify(result), id, seat.id);
  }
  const adjudicated = result?.reason === 'adjudication' && (result.winner ?? 'draw');
  yield* expectFact(facts, 'an adjudication', FACT.adjudicated(id), adjudicated, id);
  yield* expectFact(
    facts,
    'a correction',
    FACT.corrected(id),
    correction && (correction.winner ?? 'draw'),
    id,
  );
}

function* checkMatches({ facts, matches: known }, { matches, moves, began }) {
  for (const [id, { firstHeard }] of known) {
    if (!matches.has(id) && Math.min(...firstHeard.values()) < began)
      yield fault('a match is lost', id, id);
  }
  for (const match of matches.values()) {
    if (match.status !== 'aborted') yield* checkMoves(facts, match, moves.get(match.id) ?? []);
    yield* checkEnding(facts, match);
    const seats = seatsOf(match);
    const wasAskedFor =
      facts.ever(FACT.made(match.id)) || seats.some(({ id }) => facts.ever(FACT.lostAnswer(id)));
    if (!match.tournament && seats.length && !wasAskedFor && !isOver(match))
      yield fault('a match is there that nobody asked for', match.id, match.id, seats[0].id);
  }
}

function* checkTournament({ model, texts }, tournament) {
  const { facts, players, tournaments } = model;
  const { id, name, format, status, paused, standings } = tournament;
  yield* expectFact(facts, "a tournament's format", FACT.format(id), format, id);
  const { round_delay_ms: delayMs = format === 'ladder' ? 10_000 : 0 } =
    tournaments.get(id).settings;
  yield* compare(
    'a setting is neither as given nor the default',
    tournament,
    { round_delay_ms: delayMs },
    id,
  );
  // A title goes with its author.
  const mayBeErased = (title) => facts.maybe(FACT.removed(texts.of(title)?.author));
  if (!/^#\d+$/.test(name) || !facts.possible(FACT.name(id)).some(mayBeErased))
    yield* expectFact(facts, "a tournament's name", FACT.name(id), name, id);
  // A pause ends by itself when the last organiser is cut off.
  if (status === 'running' && (paused || wasNeverAbandoned(model, id)))
    yield* expectFact(facts, 'a pause', FACT.paused(id), paused, id);
  if (facts.surely(FACT.cancelled(id)))
    yield* compare('a cancellation is lost', { status }, { status: 'cancelled' }, id);
  if (facts.surely(FACT.started(id)) && status === 'open')
    yield fault('a start is lost', status, id);
  for (const player of players.keys()) {
    const row = standings.find(({ player_id }) => player_id === player);
    const mayBeGone = facts.ever(FACT.removed(player)) || facts.ever(FACT.suspended(player));
    if (!row && !mayBeGone && facts.surely(FACT.entered(id, player)))
      yield fault('an entry is lost', `${player} is not in ${id}`, id, player);
    if (row)
      yield* expectFact(
        facts,
        'a disqualification',
        FACT.disqualified(id, player),
        row.disqualified,
        id,
        player,
      );
  }
}

export function* atRest(run, reading) {
  const { model } = run;
  yield* checkPlayers(model, reading);
  yield* checkMatches(model, reading);
  for (const [id, { organiser }] of model.tournaments) {
    if (!reading.tournaments.has(id)) yield fault('a tournament is lost', id, id);
    else if (organiser) yield* checkTournament(run, reading.tournaments.get(id));
  }
}

export function* onRepeat(_run, { first, again }) {
  if (again.ok && (again.status !== first.status || again.body.id !== first.body.id))
    yield fault(
      `a repeated ${first.id} is not the same`,
      `${again.status} ${again.body.id}`,
      first.body.id,
      again.body.id,
    );
}
