// Players report each other, their matches and their tournaments. Moderators read and close the reports.
import { FACT } from '../model/facts.js';
import { seatedIds } from '../model/shapes.js';
import { newWord } from '../model/texts.js';
import { someReason } from './settings.js';

const REASONS = ['name', 'abuse', 'cheating', 'other'];

/** Often it is about a moderator, who must not learn of it. */
function chooseSubject(scene) {
  const { random, facts } = scene;
  const suits = (ids) => random.chance(0.2) || ids.some((id) => facts.maybe(FACT.moderator(id)));
  const kind = random.pick(['player', 'player', 'match', 'tournament']);
  if (kind === 'player') return { player: scene.reserve(scene.target(({ id }) => suits([id]))) };
  if (kind === 'match') return { match: scene.match((match) => suits(seatedIds(match))).id };
  return { tournament: scene.tournament().id };
}

/** It is about a `player` of the model, or the id of a `match` or a `tournament`. */
export async function report(scene, sender, { player, ...subject }) {
  const body = {
    ...(player ? { player: player.name } : subject),
    reason: scene.random.pick(REASONS),
    text: `Please look.\nIt is about ${newWord(scene)}.`,
  };
  const { ok, body: made } = await scene.create(
    scene.as(sender),
    'createReport',
    { body },
    { about: [player?.id] },
  );
  if (ok) scene.model.reports.set(made.id, made);
  return ok ? made : null;
}

export function closeReport(scene, caller, { id }) {
  const claims = [[FACT.closed(id), true]];
  return scene.ask(caller, 'closeReport', { id, body: someReason(scene) }, { claims });
}

async function workOnQueue(scene) {
  const { random, model } = scene;
  const caller = scene.moderator();
  const filters = random.someOf({ status: 'open', player: scene.target().name });
  await scene.ask(caller, 'listReports', filters);
  const chosen = random.pick([...model.reports.values()].slice(-4));
  await scene.ask(caller, 'getReport', { id: chosen.id });
  if (random.chance(0.6)) await closeReport(scene, caller, chosen);
}

export const REPORTS = {
  report: { weight: 3, act: (scene) => report(scene, scene.player(), chooseSubject(scene)) },
  workOnQueue: { weight: 3, act: workOnQueue },
};
