// Hosted tournaments: teachers open them, entrants hand in programs, and hosts play them.
import { ADMIN } from '../client.js';
import { FACT } from '../model/facts.js';
import { isOver } from '../model/shapes.js';
import { DAY_S } from '../world/time.js';
import { hostEvent, hostSteadily } from './hosts.js';
import { handIn, needsHost } from './programs.js';
import { holdFinal } from './stages.js';
import { chooseSettings, create, entrantsOf, join, start } from './tournaments.js';

const MOST_UNFINISHED = 3;
const WITHOUT_WAITS = { starts_at: undefined, round_delay_ms: 0 };

/** Gives the event, with entrants of whom most have handed in a program. */
async function open(scene, deck, settings, size) {
  const { random, model, time } = scene;
  const organiser = scene.player(({ kind }) => kind === 'organiser' || random.chance(0.2));
  const { invited: _, ...usual } = chooseSettings(scene, deck);
  const { ok, body } = await create(scene, organiser, {
    ...usual,
    ...settings,
    ...random.someOf({ submissions_close_at: time.dateIn(20 * DAY_S) }, 0.6),
    hosted: true,
    rated: false,
  });
  if (!ok) return null;
  const { id } = body;
  for (let left = size; left > 0; left--) await join(scene, body);
  for (const player of entrantsOf(scene, model.tournaments.get(id).view)) {
    const versions = random.pick([0, 1, 1, 1, 1, 1, 2, 2]);
    for (let left = versions; left > 0; left--) await handIn(scene, id, player);
  }
  if (random.chance(0.3))
    await scene.ask(scene.organiserOf(id), 'joinTournament', { id, body: { computer: 1 } });
  if (random.chance(0.6)) await hostEvent(scene, body);
  return body;
}

/** It is left to the rest of the crowd. Most wait for no date, so that hosts have work. */
async function beginContest(scene) {
  const { random, model, plan } = scene;
  const views = [...model.tournaments.values()].map(({ view }) => view);
  if (views.filter(needsHost).length >= MOST_UNFINISHED) return;
  const settings = random.chance(0.7) ? WITHOUT_WAITS : {};
  const contest = await open(scene, random.deal(plan.formats), settings, random.between(3, 6));
  if (!contest || contest.starts_at) return;
  await start(scene, contest);
  await hostEvent(scene, contest);
}

/**
 * One is played to its end in one go, and its best may go on to a final with their programs. Left to
 * chance, some format would not get so far.
 */
async function holdWholeContest(scene) {
  const { run, random } = scene;
  const contest = await open(scene, run.decks.hostedFormats, WITHOUT_WAITS, 6);
  if (!contest) return;
  const { id, format } = contest;
  await scene.ask(ADMIN, 'startTournament', { id }, { claims: [[FACT.started(id), true]] });
  await hostSteadily(scene, format === 'ladder' ? 3 : 12, [id]);
  if (format === 'ladder') {
    const claims = [[FACT.endsAt(id), 'now']];
    await scene.ask(ADMIN, 'updateTournament', { id, body: { ends_at: 'now' } }, { claims });
  }
  const view = await run.client.read(ADMIN, 'getTournament', { id });
  if (isOver(view) && random.chance(0.6)) await holdFinal(scene, view);
}

export const CONTESTS = {
  beginContest: { weight: 3, act: beginContest },
  holdWholeContest: { weight: 1, alone: true, act: holdWholeContest },
};
