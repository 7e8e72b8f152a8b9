// Wrongs to an invitation by a link, to its push message, and to a puzzle. Each is listed by the kind
// of fault that it must bring.
import { until } from '../../web/support/until.js';
import { inviteByLink } from '../crowd/matches.js';
import { subscribe } from '../crowd/push.js';
import { solvePuzzle } from '../crowd/puzzles.js';
import { FACT, now } from '../model/facts.js';
import { callerOf, listen, plainScene, pretend } from './pretend.js';

/** One invitation has been confirmed, and so `begun`. Another is `full`, and waits for its `creator`. */
export async function setFriendsScene(run) {
  const { client, model } = run;
  const heard = listen(run);
  const scene = plainScene(run);
  const begun = await inviteByLink(scene);
  const [creator, friend, stranger] = scene.players.map(callerOf);
  await subscribe(scene, scene.players[0]);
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
  await until(() => model.pushes.some(({ url }) => url.endsWith(full)));
  return { heard, begun, full, creator, friend, stranger, sought: sought.body.id };
}

/** Makes the last push message seem to be of a match that was made after this `fact` came about. */
function pushAfter({ run, full }, [fact, value], changes) {
  pretend(run, fact, value);
  run.model.matches.get(full).madeAfter = now();
  Object.assign(run.model.pushes.at(-1), { cameAt: now(), ...changes });
}

export const WRONG_READINGS = {
  'a full match does not start': ({ matches, full }) => (matches.get(full).host_confirms = false),
  'a match starts without its creator': ({ matches, full }) => (matches.get(full).status = 'active'),
  'a match does not have the terms that it was given': ({ matches, begun }) =>
    (matches.get(begun).listed = true),
  "an unlisted match is not in its own player's list": ({ accounts, creator }) =>
    (accounts.find(({ id }) => id === creator.player).waiting = []),
  'a push message reaches a phone that is not subscribed': (scene) =>
    pushAfter(scene, [FACT.phone(scene.creator.token), null]),
  'somebody who is signed out still hears, by push': (scene) =>
    pushAfter(scene, [FACT.ended(scene.creator.token), true]),
  'a push message brings an offer across a block': (scene) =>
    pushAfter(scene, [FACT.blocks(scene.creator.player, scene.friend.player), true], {
      type: 'draw_offer',
    }),
  "a push message tells of a stranger's match": ({ run, sought }) =>
    (run.model.pushes.at(-1).url = sought),
  'a push message asks for a move in a hosted game': ({ run, matches, full }) => {
    run.model.pushes.at(-1).type = 'turn';
    matches.get(full).programs = {};
  },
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
