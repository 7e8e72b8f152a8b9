// Events in stages: the best of earlier ones, seeds, byes that are asked for, and a ladder's new end.
import { ADMIN } from '../client.js';
import { FACT } from '../model/facts.js';
import { mayRun } from '../model/organisers.js';
import { copiesOf } from '../model/rosters.js';
import { isOver } from '../model/shapes.js';
import { DAY_S, MINUTE_S } from '../world/time.js';
import {
  chooseSettings,
  create,
  entrantsOf,
  isOpen,
  isRunning,
  playGames,
  start,
} from './tournaments.js';

const namesOf = (players) => players.map(({ name }) => name);

/** Only for an action that is `alone`, since the standings must not change meanwhile. Gives the event. */
export async function holdNextStage(scene, organiser, ids) {
  const { run, random, model, facts } = scene;
  const sources = [];
  for (const id of ids) {
    const { status } = await run.client.read(ADMIN, 'getTournament', { id });
    const standings = await run.client.readAll(ADMIN, 'getStandings', { id });
    sources.push({ id, status, standings, top: random.between(1, 3) });
  }
  const present = scene.players.filter(({ id }) => !facts.ever(FACT.removed(id)));
  const hasTakenPart = ({ id }) => ids.some((source) => facts.ever(FACT.entered(source, id)));
  const favoured = random.several(present.filter(hasTakenPart), random.pick([0, 2]));
  const { invited: _, ...settings } = chooseSettings(scene);
  const isHosted = model.tournaments.get(ids[0]).view.hosted && random.chance(0.85);
  const made = await create(scene, organiser, {
    ...settings,
    ...(isHosted && { hosted: true, rated: false }),
    from: sources.map(({ id, top }) => ({ tournament: id, top })),
    ...(favoured.length && { tie_order: namesOf(favoured) }),
  });
  run.check('onStage', { ...made, sources, favoured: favoured.map(({ id }) => id) });
  if (!made.ok) return null;

  const { id, seeds } = made.body;
  const rows = sources.flatMap(({ standings }) => standings);
  const entered = seeds.map((name) => rows.find((row) => row.name === name)?.player_id);
  facts.claim(FACT.seeds(id), entered, made.span);
  for (const player of entered.map((one) => model.players.get(one)).filter(Boolean)) {
    facts.claim(FACT.entered(id, player.id), true, made.span);
    for (const [fact, value] of copiesOf(model, id, ids, player))
      facts.claim(fact, value, made.span, false);
  }
  if (entered.length) run.tally.count('somebody is entered from an earlier event');
  await scene.ask(ADMIN, 'getTournament', { id });
  return made.body;
}

const isFinished = ({ status }) => status === 'finished';

export async function holdFinal(scene, last) {
  const { random, model } = scene;
  const organiser = scene.player(({ id }) => mayRun(model, last.id, id));
  const others = [...model.tournaments.values()]
    .map(({ view }) => view)
    .filter(
      (view) => isFinished(view) && view.id !== last.id && mayRun(model, view.id, organiser.id),
    );
  const ids = [last, ...random.several(others, 1)].map(({ id }) => id);
  const final = await holdNextStage(scene, organiser, ids);
  if (!final || final.starts_at) return;
  await start(scene, final);
  await playGames(scene, final);
}

async function setSeeds(scene) {
  const { random } = scene;
  const view = scene.knownTournament(isOpen);
  const { id } = view;
  const seeded = scene.reserveSome(
    [...new Set([...entrantsOf(scene, view), scene.target()])],
    random.between(0, 4),
  );
  const claims = [[FACT.seeds(id), seeded.map((player) => player.id)]];
  const body = { seeds: namesOf(seeded) };
  const { ok } = await scene.ask(
    scene.organiserOf(id),
    'updateTournament',
    { id, body },
    { claims },
  );
  if (ok && random.chance(0.6)) await start(scene, view);
}

const takesByes = (view) =>
  !isOver(view) && view.format === 'swiss' && view.round + 1 < view.rounds;

export async function askForBye(scene, view) {
  const { random } = scene;
  const { id, byes } = view;
  const taken = byes.length > 0 && random.chance(0.25) && random.pick(byes);
  const player = scene.reserve(
    taken ? scene.among([taken.player_id]) : random.pick(entrantsOf(scene, view)),
  );
  const round = taken ? taken.round : view.round + random.pick([1, 1, 1, 2]);
  const isOwnWish = random.chance(0.5);
  const caller = isOwnWish ? scene.as(player) : scene.organiserOf(id);
  const body = {
    round,
    ...(!isOwnWish && { player: player.name }),
    ...(taken && { cancel: true }),
  };
  const options = { claims: [[FACT.bye(id, player.id, round), !taken]], about: [player.id] };
  await scene.ask(caller, 'askForBye', { id, body }, options);
}

async function moveLaddersEnd(scene) {
  const { random, time, model } = scene;
  const { id } = scene.knownTournament((view) => isRunning(view) && view.format === 'ladder');
  const endsAt = random.pick(['now', time.dateIn(5 * MINUTE_S), time.dateIn(20 * DAY_S)]);
  const { ok, body } = await scene.ask(
    scene.organiserOf(id),
    'updateTournament',
    { id, body: { ends_at: endsAt } },
    { claims: [[FACT.endsAt(id), endsAt]] },
  );
  if (ok && endsAt === 'now') model.tournaments.get(id).closedInRound = body.round;
}

export const STAGES = {
  holdFinal: {
    weight: 1,
    alone: true,
    act: (scene) => holdFinal(scene, scene.tournament(isFinished)),
  },
  setSeeds: { weight: 3, act: setSeeds },
  askForBye: { weight: 4, act: (scene) => askForBye(scene, scene.tournament(takesByes)) },
  moveLaddersEnd: { weight: 1, act: moveLaddersEnd },
};
