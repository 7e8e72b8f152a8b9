// `from` enters the best of earlier events in the order of their places. Seeds hold at the start, a
// bye that was asked for is given, and a ladder ends when it was last told to.
import { FACT, since } from '../model/facts.js';
import { mayInvite, surelyMayInvite, teacherOf } from '../model/invitations.js';
import { areApart, creatorOf, mayBeApart, mayRun } from '../model/organisers.js';
import { isOver } from '../model/shapes.js';
import { compare, fault } from './fault.js';

/** Whether a row of an earlier event's standings can be entered, or undefined if we cannot tell. */
function mayQualify(
  model,
  organiser,
  source,
  { player_id: player, seed, withdrawn, disqualified },
) {
  const { facts, tournaments } = model;
  const teacher = teacherOf(model, player);
  const isPupil = teacher && [organiser, creatorOf(model, source)].includes(teacher);
  if (!teacher && !mayInvite(model, organiser, player)) return false;
  const cuts = [FACT.removed(player), FACT.suspended(player)];
  const isCut = cuts.some((fact) => facts.surely(fact)) || areApart(facts, player, organiser);
  if (seed === null || withdrawn || disqualified || isCut) return false;
  const hasDeclinedBefore = [...tournaments.values()].some(
    ({ view }) => view.from.length > 0 && facts.ever(FACT.left(view.id, player)),
  );
  const mayBeCut = cuts.some((fact) => facts.maybe(fact)) || mayBeApart(facts, player, organiser);
  const isWilling = isPupil || surelyMayInvite(model, organiser, player);
  return mayBeCut || hasDeclinedBefore || !isWilling ? undefined : true;
}

/** By place: the winners of all the sources, then their runners-up, and so on. Nobody comes twice. */
function drawQualifiers(queues) {
  const places = [];
  while (queues.some(({ top }) => top > places.length)) {
    const drawn = [];
    places.push(drawn);
    for (const { names } of queues.filter(({ top }) => top >= places.length))
      drawn.push(...names.filter((name) => !places.flat().includes(name)).slice(0, 1));
  }
  return places;
}

export function* onStage({ model }, { ok, caller, body, sources, favoured }) {
  if (!ok) return;
  const about = [body.id, ...sources.map(({ id }) => id)];
  if (sources.some(({ id }) => !mayRun(model, id, caller.player)))
    yield fault(
      "the best of another organiser's event are entered",
      body.id,
      ...about,
      caller.player,
    );
  const favour = ({ player_id: id }) =>
    favoured.includes(id) ? favoured.indexOf(id) : favoured.length;
  const verdicts = sources.flatMap(({ id, standings }) =>
    standings.map((row) => mayQualify(model, caller.player, id, row)),
  );
  // One that was still running when we read it may have ended since.
  if (verdicts.includes(undefined) || sources.some(({ status }) => status !== 'finished')) return;
  const places = drawQualifiers(
    sources.map(({ id, top, standings }) => ({
      top,
      names: standings
        .filter((row) => mayQualify(model, caller.player, id, row))
        .sort(
          (one, other) =>
            one.rank - other.rank || favour(one) - favour(other) || one.seed - other.seed,
        )
        .map(({ name }) => name),
    })),
  );
  // A knockout may swap those of one place, so that two of one source do not meet at once.
  const asShown = (one, other) => body.seeds.indexOf(one) - body.seeds.indexOf(other);
  const seeds = places.flatMap((names) =>
    body.format === 'knockout' ? names.sort(asShown) : names,
  );
  const shown = { seeds: body.seeds, entrants: [...body.entrants].sort() };
  yield* compare(
    '`from` enters others than the best',
    shown,
    { seeds, entrants: [...seeds].sort() },
    ...about,
  );
}

/** Nothing that we did can have taken them out of the event, even for a while. */
const hasStayed = (facts, id, player) =>
  facts.history(FACT.entered(id, player)).every(({ value }) => value) &&
  ![FACT.removed(player), FACT.suspended(player)].some((fact) => facts.ever(fact));

function* checkSeeds(
  { facts, tournaments },
  { id, seeds, started_at: startedAt, standings },
  players,
) {
  const possible = facts
    .possible(FACT.seeds(id))
    .map((ids = []) => ids.filter((one) => players.has(one)));
  const shown = seeds.flatMap((name) =>
    [...players.values()].filter((one) => one.name === name).map((one) => one.id),
  );
  const isPerson = (player) => facts.ever(FACT.name(player));
  if (!possible.some((ids) => ids.filter(isPerson).join() === shown.filter(isPerson).join()))
    yield fault('the seeds are not as acknowledged', `${shown}, not ${possible.join(' or ')}`, id);
  if (!startedAt) return;
  const sinceOpen = since(tournaments.get(id).startsAfter ?? 0);
  const early = standings
    .filter(
      ({ player_id: one }) =>
        hasStayed(facts, id, one) && facts.surely(FACT.entered(id, one), sinceOpen),
    )
    .sort((one, other) => one.seed - other.seed)
    .map(({ player_id }) => player_id);
  const first = shown.filter((player) => early.includes(player));
  if (first.some((player, place) => early[place] !== player))
    yield fault('the seeds do not hold at the start', `${early}, for ${first}`, id);
}

function* checkByes({ facts }, tournament) {
  const { id, format, rounds, standings, roundList, byes } = tournament;
  for (const { player_id: player, name, rounds: shares = [] } of standings) {
    for (let round = 1; round <= rounds; round++) {
      const fact = FACT.bye(id, player, round);
      const paired = roundList.find((one) => one.round === round);
      const isListed = byes.some((bye) => bye.player_id === player && bye.round === round);
      const isGiven = paired?.half_byes.includes(name);
      if ((isGiven || isListed) && (!facts.maybe(fact) || format !== 'swiss' || round === rounds))
        yield fault(
          'somebody has a half-point bye that is not theirs',
          `round ${round}`,
          id,
          player,
        );
      // A new format drops it, and two forfeits in a row withdraw its entrant.
      const mayHaveLapsed =
        !hasStayed(facts, id, player) ||
        facts.history(FACT.format(id)).length > 1 ||
        shares.filter(({ kind }) => kind === 'forfeit_loss').length > 1;
      if (!facts.surely(fact) || mayHaveLapsed) continue;
      const isPaired = paired?.pairings.some(({ x, o }) => [x, o].includes(name));
      if (paired ? !isGiven || isPaired : !isListed && !isOver(tournament))
        yield fault('a half-point bye is not honoured', `round ${round}`, id, player);
    }
  }
}

function* checkLaddersEnd({ model, world: { time } }, tournament, games) {
  const { id, status, round, ends_at: endsAt, finished_at: finishedAt } = tournament;
  const possible = model.facts.possible(FACT.endsAt(id));
  const isPast = endsAt < time.dateIn(0);
  if (time.hasGoneBack) return;
  if (!possible.some((one) => (one === 'now' ? isPast : one === endsAt)))
    yield fault("a ladder's end is not as acknowledged", `${endsAt}, not ${possible}`, id);
  if (status === 'finished' && finishedAt < endsAt)
    yield fault('a ladder ends early', `at ${finishedAt}, for ${endsAt}`, id);
  const isClosed = possible.every((one) => one === 'now');
  if (status === 'running' && (isClosed || (isPast && time.isDateTrusted)) && games.every(isOver))
    yield fault('a ladder outlasts its end', endsAt, id);
  // One round may have been half made at that moment.
  if (isClosed && round > model.tournaments.get(id).closedInRound + 1)
    yield fault('a ladder pairs after its end', `round ${round}`, id);
}

export function* atRest(run, { tournaments, matches, players }) {
  const { model } = run;
  for (const tournament of tournaments.values()) {
    const { id, format } = tournament;
    yield* checkByes(model, tournament);
    if (!model.tournaments.get(id).organiser) continue;
    yield* checkSeeds(model, tournament, players);
    const games = [...matches.values()].filter((match) => match.tournament === id);
    if (format === 'ladder') yield* checkLaddersEnd(run, tournament, games);
  }
}
