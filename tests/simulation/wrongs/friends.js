// Wrongs to an invitation by a link, and to a puzzle. Each is listed by the kind of fault that it must bring.
import { inviteByLink } from '../crowd/matches.js';
import { solvePuzzle } from '../crowd/puzzles.js';
import { FACT } from '../model/facts.js';
import { callerOf, listen, plainScene } from './pretend.js';

/** One invitation has been confirmed, and so `begun`. Another is `full`, and waits for its `creator`. */
export async function setFriendsScene(run) {
  const { client, model } = run;
  const heard = listen(run);
  const scene = plainScene(run);
  const begun = await inviteByLink(scene);
  const [creator, friend, stranger] = scene.players.map(callerOf);
  const body = { game: 'ultimate', listed: false, host_confirms: true };
  const { id: full } = (await scene.create(creator, 'createMatch', { body })).body;
  model.terms.set(full, { creator: creator.player });
  await client.read(friend, 'joinMatch', { id: full });
  for (const { player } of [creator, friend])
    model.facts.claim(FACT.seated(full, player), true, heard.joinMatch.span);
  await client.read(friend, 'listMatches', { status: 'waiting' });
  heard.ownList = heard.listMatches;
  const sought = await scene.create(stranger, 'findMatch', { body: { game: 'tempest' } });
  model.facts.claim(FACT.seated(sought.body.id, stranger.player), true, sought.span);
  await solvePuzzle(scene);
  return { heard, begun, full, creator, stranger };
}

export const WRONG_READINGS = {
  'a full match does not start': ({ matches, full }) => (matches.get(full).host_confirms = false),
  'a match starts without its creator': ({ matches, full }) => (matches.get(full).status = 'active'),
  'a match does not have the terms that it was given': ({ matches, begun }) =>
    (matches.get(begun).listed = true),
  "an unlisted match is not in its own player's list": ({ accounts, creator }) =>
    (accounts.find(({ id }) => id === creator.player).waiting = []),
};

export const WRONG_ANSWERS = {
  "an unlisted match is in a stranger's list": [
    'ownList',
    (answer, { stranger }) => (answer.caller = stranger),
  ],
  'matchmaking gives away an unlisted match': ['findMatch', ({ body }) => (body.listed = false)],
  'a full match does not start for its creator': [
    'joinMatch',
    (answer, { creator }) => (answer.caller = creator),
  ],
  'a match does not wait as long as it was told to': [
    'onInvitation',
    ({ values }) => (values.body.wait_ms *= 2),
  ],
  'a puzzle changes': ['getPuzzle', ({ body }) => body.moves.pop()],
  'the next puzzle is the last one': ['getNextPuzzle', ({ values, body }) => (values.after = body.id)],
  "a puzzle's solution does not win": ['onPuzzle', ({ end }) => (end.result.winner = null)],
  'a puzzle has a second first move': ['onPuzzle', ({ ofOther }) => (ofOther.status = 'continue')],
  'an attempt departs from the solution': ['onPuzzle', ({ verdicts }) => verdicts.reverse()],
};
