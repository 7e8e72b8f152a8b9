// Organisers and entrants.
import { ADMIN } from '../client.js';
import { FACT } from '../model/facts.js';
import { mayRun } from '../model/organisers.js';
import { copiesOf, mayDrawOn } from '../model/rosters.js';
import { isComputer, isOver, seatedIds } from '../model/shapes.js';
import { newWord } from '../model/texts.js';
import { operations, resolve } from '../../web/support/schemas.js';

import { DAY_S, HOUR_S, MINUTE_S } from '../world/time.js';
import { chooseCoOrganisers } from './organisers.js';
import { offerDraw, playOn, resign } from './play.js';
import { chooseClock, chooseGame } from './settings.js';
import { followOwnMatches } from './waiting.js';

const formatFilter = operations
  .get('listTournaments')
  .parameters.find(({ name }) => name === 'format');
const { enum: fixed, 'x-extensible-enum': extensible } = resolve(formatFilter.schema);
/** From the API's description, so that a new format is played too. */
export const FORMATS = (fixed ?? extensible).filter((name) => name !== 'any');

const MOST_UNFINISHED = 5;
const WINNERS = ['x', 'o', null];

export const isOpen = ({ status }) => status === 'open';
export const isRunning = ({ status }) => status === 'running';
export const takesEntrants = (view) =>
  isOpen(view) || (isRunning(view) && ['swiss', 'ladder'].includes(view.format));
const needsPresence = (view) =>
  !isOver(view) && !view.hosted && (view.format === 'ladder' || view.waiting_for);
const isPlayedByHand = (view) => isRunning(view) && !view.hosted;
export const newName = (scene) => `Cup ${newWord(scene)}`;
const someNames = ({ random, players }) => random.several(players, 7).map(({ name }) => name);
const someStart = ({ random, time }) => time.dateIn(random.pick([MINUTE_S, 5 * MINUTE_S, HOUR_S]));
export const entrantsOf = ({ players }, { entrants, withdrawn }) =>
  players.filter(({ name }) => entrants.includes(name) && !withdrawn.includes(name));

function chooseFormat({ random, time, run }, deck = run.decks.formats) {
  const format = deck.next().value;
  return {
    format,
    ...(format === 'swiss' && { rounds: random.between(2, 4) }),
    ...(format === 'ladder' && { ends_at: time.dateIn(random.pick([2 * HOUR_S, 10 * DAY_S])) }),
  };
}

/** `deck` deals the format. */
export function chooseSettings(scene, deck) {
  const { random, plan } = scene;
  return {
    name: newName(scene),
    ...chooseFormat(scene, deck),
    ...chooseGame(scene),
    clock: chooseClock(scene),
    rated: random.chance(plan.odds.rated),
    ...random.someOf({ first_move_ms: random.pick([MINUTE_S, HOUR_S, 2 * DAY_S]) * 1000 }, 0.7),
    ...random.someOf({ round_delay_ms: random.pick([0, 0, 30, 10 * MINUTE_S]) * 1000 }, 0.7),
    ...random.someOf(
      { games_per_pairing: 2, starts_at: someStart(scene), invited: someNames(scene) },
      0.25,
    ),
    ...random.someOf({ opening_plies: 2 }, 0.15),
    ...random.someOf({ games_at_once: random.pick([1, 1, 2]) }, 0.4),
  };
}

export async function join(scene, { id, invited }) {
  const player = scene.player(({ name }) => !invited.length || invited.includes(name));
  const claims = [
    [FACT.entered(id, player.id), true],
    [FACT.left(id, player.id), false],
  ];
  await scene.ask(scene.as(player), 'joinTournament', { id }, { claims });
}

const hasRoomForMore = ({ model }) =>
  [...model.tournaments.values()].filter(({ view }) => !isOver(view) && !view.hosted).length <
  MOST_UNFINISHED;

/** Creates a tournament, which may have co-organisers. Gives the exchange. */
export async function create(scene, organiser, chosen) {
  const { random, model, facts } = scene;
  const named = random.chance(0.45) ? chooseCoOrganisers(scene, organiser.id) : [];
  const settings = {
    ...chosen,
    ...(named.length && { organisers: named.map(({ name }) => name) }),
  };
  const exchange = await scene.create(scene.as(organiser), 'createTournament', { body: settings });
  const { ok, body, span } = exchange;
  if (!ok) return exchange;
  const firstNamed = named.map(({ id }) => id);
  Object.assign(model.tournaments.get(body.id), { organiser: organiser.id, settings, firstNamed });
  facts.claim(FACT.name(body.id), settings.name, span);
  facts.claim(FACT.format(body.id), settings.format, span);
  facts.claim(FACT.startsAt(body.id), settings.starts_at, span);
  facts.claim(FACT.endsAt(body.id), settings.ends_at, span);
  facts.claim(FACT.gamesAtOnce(body.id), settings.games_at_once, span);
  facts.claim(FACT.closesAt(body.id), settings.submissions_close_at, span);
  for (const id of firstNamed) facts.claim(FACT.named(body.id, id), true, span);
  return exchange;
}

async function organise(scene) {
  const { random, model, facts } = scene;
  if (!hasRoomForMore(scene)) return;
  const organiser = scene.player(({ kind }) => kind === 'organiser' || random.chance(0.1));
  const seeded = scene.reserveSome(
    scene.players.filter((one) => model.isAble(one)),
    random.pick([0, 0, 6]),
  );
  const settings = {
    ...chooseSettings(scene),
    ...(seeded.length && { seeds: seeded.map(({ name }) => name) }),
  };
  const { ok, body, span } = await create(scene, organiser, settings);
  if (!ok) return;
  facts.claim(
    FACT.seeds(body.id),
    seeded.map(({ id }) => id),
    span,
  );
  for (let left = random.between(2, 5); left > 0; left--) await join(scene, body);
  if (settings.starts_at || random.chance(0.3)) return;
  await start(scene, body);
  await playGames(scene, body);
}

/** A request of the organiser's that has no body, and makes one fact so. */
const command = (scene, operation, { id }, fact, value) =>
  scene.ask(scene.organiserOf(id), operation, { id }, { claims: [[fact(id), value]] });

export const start = (scene, tournament) =>
  command(scene, 'startTournament', tournament, FACT.started, true);

/** A moderator's new title erases the earlier ones. One who runs the event may give it as an organiser. */
export function claimsOfTitle({ model }, caller, id, name) {
  const [title, erasure] = [
    [FACT.name(id), name],
    [FACT.erased(id), true],
  ];
  if (caller !== ADMIN && !mayRun(model, id, caller.player)) return { claims: [title, erasure] };
  return { claims: [title], mayClaim: model.mayModerate(caller) ? [erasure] : [] };
}

async function update(scene) {
  const { id, status } = scene.tournament((view) => !isOver(view));
  const body = { name: newName(scene), ...scene.random.someOf({ invited: someNames(scene) }) };
  const caller = scene.random.chance(0.1) ? scene.moderator() : scene.organiserOf(id);
  const { claims, mayClaim } = claimsOfTitle(scene, caller, id, body.name);
  if (status === 'open' && scene.random.chance(0.3)) {
    body.starts_at = someStart(scene);
    claims.push([FACT.startsAt(id), body.starts_at]);
  }
  if (status === 'open' && scene.random.chance(0.5)) {
    Object.assign(body, chooseFormat(scene));
    claims.push([FACT.format(id), body.format], [FACT.endsAt(id), body.ends_at]);
  }
  await scene.ask(caller, 'updateTournament', { id, body }, { claims, mayClaim });
}

function limitGames(scene) {
  const { id } = scene.tournament((view) => !isOver(view));
  const body = { games_at_once: scene.random.between(0, 3) };
  const claims = [[FACT.gamesAtOnce(id), body.games_at_once]];
  return scene.ask(scene.organiserOf(id), 'updateTournament', { id, body }, { claims });
}

/** One at most, since two computers would keep a ladder busy through every quiet point. */
async function enterComputer(scene) {
  const { id, entrants } = scene.tournament(takesEntrants);
  if (entrants.some(isComputer)) return;
  await scene.ask(scene.organiserOf(id), 'joinTournament', { id, body: { computer: 1 } });
}

/** It lifts a disqualification too, and may answer 200 for that alone. */
export async function enterByName(scene, caller, id, player) {
  const { model } = scene;
  const options = {
    claims: [[FACT.disqualified(id, player.id), false]],
    mayClaim: [
      [FACT.entered(id, player.id), true],
      ...copiesOf(model, id, mayDrawOn(model, id, caller.player), player),
    ],
    about: [player.id],
  };
  if (caller.player === player.id) options.mayClaim.push([FACT.left(id, player.id), false]);
  await scene.ask(caller, 'joinTournament', { id, body: { player: player.name } }, options);
}

async function enterSomebody(scene) {
  const { id } = scene.tournament(takesEntrants);
  const isPlausible = (one) => one.kind === 'pupil' || scene.facts.ever(FACT.entered(id, one.id));
  const isOut = (one) =>
    [FACT.left, FACT.disqualified].some((fact) => scene.facts.maybe(fact(id, one.id)));
  const suits = scene.players.some(isOut) ? isOut : isPlausible;
  const player = scene.reserve(scene.random.chance(0.8) ? scene.target(suits) : scene.target());
  if (player.kind === 'pupil') scene.reserveRosters();
  await enterByName(scene, scene.organiserOf(id), id, player);
}

async function withdraw(scene) {
  const view = scene.tournament((one) => !isOver(one));
  const player = scene.random.pick(entrantsOf(scene, view));
  const claims = [
    [FACT.entered(view.id, player.id), false],
    [FACT.left(view.id, player.id), true],
  ];
  await scene.ask(scene.as(player), 'withdrawFromTournament', { id: view.id }, { claims });
}

function reinstate(scene, id, player) {
  const options = { claims: [[FACT.disqualified(id, player.id), false]], about: [player.id] };
  const values = { id, body: { player: player.name } };
  return scene.ask(scene.organiserOf(id), 'reinstateEntrant', values, options);
}

function reinstateSomebody(scene) {
  const isOut = (id, player) => scene.facts.maybe(FACT.disqualified(id, player.id));
  const { id } = scene.tournament((view) => scene.players.some((player) => isOut(view.id, player)));
  return reinstate(
    scene,
    id,
    scene.target((one) => isOut(id, one)),
  );
}

async function sendAway(scene) {
  const { random, facts } = scene;
  const { id, winners } = scene.tournament(({ status }) => status !== 'cancelled');
  const picksWinner = winners.length > 0 && random.chance(0.6);
  const player = scene.target((one) =>
    picksWinner ? winners.includes(one.name) : facts.ever(FACT.entered(id, one.id)),
  );
  const disqualify = random.chance(0.6);
  const claims = [[FACT.entered(id, player.id), false]];
  if (disqualify) claims.push([FACT.disqualified(id, player.id), true]);
  const values = { id, body: { player: player.name, disqualify } };
  await scene.ask(scene.organiserOf(id), 'withdrawFromTournament', values, {
    claims,
    about: [player.id],
  });
  if (disqualify && random.chance(0.3)) await reinstate(scene, id, player);
}

async function rule(scene, operation, status, fact, extra) {
  const isRuled = (one) => one.tournament && one.status === status;
  // A draw is the most telling, since a knockout then has a play-off.
  const picksDraw = status === 'finished' && scene.random.chance(0.3);
  const match = scene.match((one) => isRuled(one) && (!picksDraw || !one.result.winner));
  const body = { winner: scene.random.pick(WINNERS), ...extra };
  const options = {
    claims: [[fact(match.id), body.winner ?? 'draw']],
    about: [match.tournament, ...seatedIds(match)],
  };
  const caller = scene.organiserOf(match.tournament);
  if (body.note) options.claims.push([FACT.author(body.note), caller.player]);
  await scene.ask(caller, operation, { id: match.id, body }, options);
}

/** Plays some of an event's games, most of them to their end. */
export async function playGames(scene, { id }) {
  const { random, model } = scene;
  await scene.ask(scene.reader(), 'getTournament', { id });
  const { ok, body } = await scene.ask(scene.reader(), 'listMatches', {
    tournament: id,
    status: 'active',
  });
  for (const match of ok ? random.several(body.items, 2) : []) {
    await playOn(scene, match, random.pick([2, 3, 4, 10]));
    const { view } = model.matches.get(match.id);
    if (!isOver(view) && random.chance(0.7))
      await random.pick([resign, resign, offerDraw])(scene, view);
  }
}

/** A ladder pairs those who are present, and a round that an outage held waits for them. */
export async function attend(scene, view) {
  const able = () =>
    entrantsOf(scene, scene.model.tournaments.get(view.id).view).filter((one) =>
      scene.model.isAble(one),
    );
  for (let tries = 3; tries > 0 && view.format === 'ladder' && able().length < 3; tries--)
    await join(scene, view);
  for (const player of scene.random.several(able(), 3)) await followOwnMatches(scene, player);
  // A ladder pairs after its delay, which is 10 seconds by default.
  await scene.run.world.passTime(view.format === 'ladder' ? 11 : 2);
  await scene.run.client.wakeServers();
  await playGames(scene, view);
}

export const TOURNAMENTS = {
  organise: { weight: 6, act: organise },
  updateTournament: { weight: 2, act: update },
  limitGames: { weight: 2, act: limitGames },
  joinTournament: { weight: 4, act: (scene) => join(scene, scene.tournament(takesEntrants)) },
  enterComputer: { weight: 1, act: enterComputer },
  enterSomebody: { weight: 2, act: enterSomebody },
  withdraw: { weight: 2, act: withdraw },
  sendAway: { weight: 3, act: sendAway },
  reinstate: { weight: 2, act: reinstateSomebody },
  start: { weight: 2, act: (scene) => start(scene, scene.tournament(isOpen)) },
  pause: {
    weight: 2,
    act: (scene) =>
      command(scene, 'pauseTournament', scene.tournament(isRunning), FACT.paused, true),
  },
  resume: {
    weight: 3,
    act: (scene) => {
      const view = scene.tournament((one) => one.paused || one.waiting_for || one.next_round_at);
      return command(scene, 'resumeTournament', view, FACT.paused, false);
    },
  },
  cancel: {
    weight: 1,
    act: (scene) =>
      command(
        scene,
        'cancelTournament',
        scene.tournament((one) => !isOver(one)),
        FACT.cancelled,
        true,
      ),
  },
  adjudicate: {
    weight: 3,
    act: (scene) => rule(scene, 'adjudicateMatch', 'active', FACT.adjudicated),
  },
  correct: {
    weight: 4,
    act: (scene) =>
      rule(scene, 'correctMatch', 'finished', FACT.corrected, {
        note: `Power cut ${newWord(scene)}`,
      }),
  },
  playGames: { weight: 16, act: (scene) => playGames(scene, scene.tournament(isPlayedByHand)) },
  attend: {
    weight: 4,
    alone: true,
    act: (scene) => attend(scene, scene.tournament(needsPresence)),
  },
};
