// Moves, resignations and draws.
import { FACT } from '../model/facts.js';
import { isComputer, noteIn, otherSide, seatedIds, seatsOf } from '../model/shapes.js';
import { newWord } from '../model/texts.js';

const CAUSES = ['crash', 'illegal_move', 'no_answer'];

const isActive = ({ status }) => status === 'active';

/** Gives the match after the move, or null if none was made. */
async function move(scene, match) {
  const { random, facts, model } = scene;
  const movers = seatsOf(match).filter(
    ({ name }) => match.to_move.includes(name) && !isComputer(name),
  );
  const player = movers.length && model.players.get(random.pick(movers).id);
  if (!player || !isActive(match)) return null;
  const { id, ply } = match;
  const text = random.chance(0.02) ? 'z9' : random.pick(match.legal_moves);
  const hasPly = random.chance(0.9);
  const values = { id, body: { move: text, ...(hasPly && { ply }) } };
  const claims = hasPly ? [[FACT.move(id, ply), text]] : [];
  const { ok, body, span } = await scene.ask(scene.as(player), 'playMove', values, { claims });
  if (!hasPly && ok) facts.claim(FACT.move(id, body.ply - 1), body.last_move, span);
  if (!hasPly && span.outcome === 'unknown') facts.claim(FACT.lostAnswer(id), true, span);
  return ok ? body : null;
}

export async function playOn(scene, match, plies) {
  for (let left = plies, view = match; view && left > 0; left--) view = await move(scene, view);
}

/** A repeat succeeds too, and keeps the first note. So only the answer tells whether this one was taken. */
export async function leaveNote(scene, player, operation, values, claims = []) {
  const fact = FACT.note(values.id);
  const note = values.body.note ?? values.body.detail;
  const options = { claims, mayClaim: note ? [[fact, note]] : [] };
  const { ok, body, span } = await scene.ask(scene.as(player), operation, values, options);
  if (ok && note && noteIn(body) === note) scene.facts.claim(fact, note, span);
}

export async function resign(scene, match) {
  const player = scene.among(seatedIds(match));
  const detail = `It went wrong at ${newWord(scene)}`;
  const body = ['bot', 'pupil'].includes(player.kind)
    ? { cause: scene.random.pick(CAUSES), detail }
    : scene.random.someOf({ detail });
  const claims = [[FACT.resigned(match.id, player.id), true]];
  await leaveNote(scene, player, 'resignMatch', { id: match.id, body }, claims);
}

async function negotiate(scene, id, ids, action) {
  const player = scene.among(ids);
  const claims = action === 'decline' ? [] : [[FACT.wantsDraw(id, player.id), true]];
  await scene.ask(scene.as(player), 'negotiateDraw', { id, body: { action } }, { claims });
}

export async function offerDraw(scene, { id, player_ids: ids, turn }) {
  await negotiate(scene, id, ids[turn ?? 'x'], 'offer');
  if (scene.random.chance(0.3)) return;
  await negotiate(
    scene,
    id,
    ids[otherSide(turn ?? 'x')],
    scene.random.pick(['accept', 'accept', 'decline', 'offer']),
  );
}

/** Asks for an analysis of the very position in which the player must move. */
async function seekAdvice(scene) {
  const { id, game, options, player_ids: ids, turn, status } = scene.match(isActive);
  if (status !== 'active') return;
  const caller = scene.as(scene.among(ids[turn ?? 'x']));
  const { ok, body } = await scene.ask(caller, 'listMoves', { id });
  if (!ok) return;
  const moves = body.items.map((item) => item.move);
  const advice = await scene.ask(
    caller,
    'analyse',
    { game, body: { options, moves, time_ms: 10 } },
    { about: [id] },
  );
  if (!advice.ok) return;
  const after = await scene.ask(caller, 'getMatch', { id });
  if (after.ok && after.body.ply === moves.length)
    scene.run.check('onAdvice', { match: after.body, player: caller.player });
}

export const PLAY = {
  seekAdvice: { weight: 2, act: seekAdvice },
  move: {
    weight: 18,
    act: (scene) => playOn(scene, scene.match(isActive), scene.random.between(1, 4)),
  },
  playOut: { weight: 3, act: (scene) => playOn(scene, scene.match(isActive), 81) },
  resign: { weight: 3, act: (scene) => resign(scene, scene.match(isActive)) },
  offerDraw: { weight: 3, act: (scene) => offerDraw(scene, scene.match(isActive)) },
};
