// Strangers look for what is not theirs to read, and moderators erase it or hide it.
import { ADMIN } from '../client.js';
import { FACT } from '../model/facts.js';
import { invitedIds, noteIn, seatedIds } from '../model/shapes.js';
import { someReason } from './settings.js';
import { claimsOfTitle, newName } from './tournaments.js';

const hasNote = ({ facts }, { id }) => facts.ever(FACT.note(id));

/** Tries each way by which a match can be read. */
export async function pryIntoMatch(scene, caller, match) {
  const { id, tournament, players } = match;
  const { random, ask } = scene;
  const player = random.pick([...players.x, ...players.o]);
  const ways = [
    () => ask(caller, 'getMatch', { id }),
    () => ask(caller, 'getMatch', { id, format: 'text' }),
    () => ask(caller, 'getMatch', { id, ply: 0 }, { showsThePast: true }),
    () => ask(caller, 'listMatches', { player, limit: 10 }),
    () => ask(caller, 'exportMatches', { player }),
    () => ask(caller, 'exportMatches', { player, format: 'csv' }),
    () => scene.run.client.wait(caller, 'watchMatch', { id }),
    // The refusal shows the match.
    () => ask(caller, 'joinMatch', { id }),
  ];
  if (tournament)
    ways.push(() => ask(caller, 'getStandings', { id: tournament, format: 'html', detail: true }));
  for (const way of random.several(ways, 4)) await way();
}

/** After somebody who may read the note, whose answer the server might keep for the next. */
async function pry(scene) {
  const match = scene.match((one) => noteIn(one) || hasNote(scene, one));
  if (match.status === 'waiting') return;
  const insider = scene.random.chance(0.5)
    ? scene.as(scene.among(seatedIds(match)))
    : scene.moderator();
  await scene.ask(insider, 'getMatch', { id: match.id });
  const isGuest = match.invited.length && scene.random.chance(0.5);
  await pryIntoMatch(
    scene,
    isGuest ? scene.as(scene.among(invitedIds(match))) : scene.reader(),
    match,
  );
}

export function eraseText(scene, caller, { id }) {
  const claims = [[FACT.erased(id), true]];
  return scene.ask(caller, 'eraseMatchText', { id, body: someReason(scene) }, { claims });
}

async function eraseSomeText(scene) {
  const match = scene.match((one) => hasNote(scene, one) || one.correction);
  const { ok } = await eraseText(scene, scene.moderator(), match);
  if (ok && match.status !== 'waiting') await pryIntoMatch(scene, ADMIN, match);
}

/** `changes` has a `name`, `hidden`, or both. */
export function moderateTournament(scene, caller, id, changes) {
  const { name, hidden } = changes;
  const options = name ? claimsOfTitle(scene, caller, id, name) : { claims: [] };
  if ('hidden' in changes) options.claims.push([FACT.hidden(id), hidden]);
  const body = { ...changes, ...someReason(scene) };
  return scene.ask(caller, 'updateTournament', { id, body }, options);
}

async function pryIntoTournament(scene, { id, organiser }) {
  const caller = scene.reader();
  const operation = scene.random.pick(['getTournament', 'getEntry', 'getStandings', 'listRounds']);
  await scene.ask(caller, operation, { id });
  await scene.ask(caller, 'listTournaments', scene.random.someOf({ organiser }, 0.5));
}

async function moderateSomeTournament(scene) {
  const { random, facts } = scene;
  const isHidden = ({ id }) => facts.maybe(FACT.hidden(id));
  const wantsHidden = random.chance(0.3);
  const view = scene.tournament((one) => isHidden(one) || !wantsHidden);
  const [name, hidden] = [newName(scene), !isHidden(view)];
  const changes = random.pick([{ name }, { hidden }, { name, hidden }]);
  await moderateTournament(scene, scene.moderator(), view.id, changes);
  await pryIntoTournament(scene, view);
}

export const TEXTS = {
  pry: { weight: 3, act: pry },
  eraseText: { weight: 2, act: eraseSomeText },
  moderateTournament: { weight: 2, act: moderateSomeTournament },
};
