// Nobody is seated, entered or invited against their will, or across a block.
import { ADMIN } from '../client.js';
import { FACT } from '../model/facts.js';
import { areApart } from '../model/organisers.js';
import { mayHold } from '../model/rosters.js';
import { invitedIds, isComputer, isOver, seatedIds, seatsOf } from '../model/shapes.js';
import { fault } from './fault.js';

/** The caller has just taken a seat, or made a match. */
function* checkMeeting(
  { facts, players },
  { id: operation, caller: { player }, span, status, body: match },
) {
  const isRepeat = facts
    .history(FACT.seated(match.id, player))
    .some((claim) => claim.span !== span);
  if (isRepeat || facts.ever(FACT.lostAnswer(player)) || isOver(match) || match.tournament) return;
  for (const other of seatedIds(match).filter((id) => id !== player)) {
    const about = [match.id, player, other];
    if (areApart(facts, player, other, span))
      yield fault(`${operation} seats two players across a block`, match.id, ...about);
    if (facts.surely(FACT.suspended(other), span))
      yield fault(`${operation} seats a player with somebody who is suspended`, match.id, ...about);
  }
  const isBot = (id) => players.get(id)?.kind === 'bot';
  const unwilling = seatedIds(match).find((id) => !isBot(id) && !facts.ever(FACT.takesBots(id)));
  if (operation === 'findMatch' && match.rated && unwilling && seatedIds(match).some(isBot))
    yield fault(
      'rated matchmaking gives a bot to a person who did not ask for one',
      match.id,
      match.id,
      unwilling,
    );
  for (const other of status === 201 ? invitedIds(match) : []) {
    if (areApart(facts, player, other, span))
      yield fault(`${operation} invites across a block`, match.id, match.id, player, other);
  }
}

/** An organiser or the admin has just entered somebody by name. */
function* checkEntry(model, { caller, values, about: [player], span, body }) {
  const { facts, players } = model;
  const { id, organiser_id: organiser, entrants, withdrawn } = body;
  const isIn = entrants.includes(values.body.player) && !withdrawn.includes(values.body.player);
  const mayHaveBeenIn =
    facts.maybe(FACT.entered(id, player), span, { except: span }) ||
    facts.ever(FACT.lostAnswer(id));
  // A disqualification after the end withdraws nobody, so lifting it enters nobody.
  const isReinstated = isOver(body) && facts.ever(FACT.disqualified(id, player));
  if (!isIn || mayHaveBeenIn || isReinstated || caller.player === player) return;
  if (caller !== ADMIN && !mayHold(model, id, caller.player, players.get(player), span))
    yield fault('an organiser enters somebody who is not their pupil', player, id, player);
  if (areApart(facts, player, organiser, span))
    yield fault('somebody is entered across a block', player, id, player, organiser);
  if (facts.surely(FACT.suspended(player), span))
    yield fault('somebody who is suspended is entered', player, id, player);
}

export function* onAnswer({ model }, exchange) {
  const { id, ok, values, showsThePast } = exchange;
  if (!ok || showsThePast) return;
  if (['createMatch', 'joinMatch', 'findMatch', 'requestRematch'].includes(id))
    yield* checkMeeting(model, exchange);
  if (id === 'joinTournament' && values.body?.player) yield* checkEntry(model, exchange);
}

function* checkSeats({ facts }, match, { players, tournaments }) {
  const entrants = tournaments.get(match.tournament)?.standings.map(({ player_id }) => player_id);
  for (const { id, name } of match.status === 'aborted' ? [] : seatsOf(match)) {
    const isWilling = match.tournament
      ? entrants?.includes(id)
      : isComputer(name) ||
        facts.maybe(FACT.seated(match.id, id)) ||
        facts.ever(FACT.lostAnswer(id));
    if (!isWilling) yield fault('somebody is seated against their will', name, match.id, id);
  }
  const creator = [...players.values()].find(({ name }) => name === match.creator);
  for (const id of match.status === 'waiting' && creator ? invitedIds(match) : []) {
    if (areApart(facts, id, creator.id))
      yield fault('an invitation stands across a block', match.id, match.id, id, creator.id);
  }
}

function* checkEntrants({ facts }, { id, standings }) {
  if (facts.ever(FACT.lostAnswer(id))) return;
  for (const { player_id: player, name, withdrawn } of standings) {
    const entered = FACT.entered(id, player);
    const isWilling =
      withdrawn || facts.ever(FACT.disqualified(id, player))
        ? facts.ever(entered)
        : facts.maybe(entered) && !facts.surely(FACT.left(id, player));
    if (!isWilling && !isComputer(name))
      yield fault('somebody is entered against their will', name, id, player);
  }
}

export function* atRest({ model }, reading) {
  for (const match of reading.matches.values()) yield* checkSeats(model, match, reading);
  for (const tournament of reading.tournaments.values()) yield* checkEntrants(model, tournament);
  for (const { id: player, invitations } of reading.accounts) {
    for (const { id } of invitations.filter((view) => !isOver(view))) {
      const { organiser } = model.tournaments.get(id);
      if (areApart(model.facts, player, organiser))
        yield fault("a tournament's invitation reaches across a block", id, id, player, organiser);
    }
  }
}
