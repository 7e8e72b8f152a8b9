// Puzzles. The crowd looks up the solution, and then tries it, and another first move.
import { GAMES } from './settings.js';

/** Mostly a short one of Ultimate, since the server makes those soonest. */
async function takePuzzle(scene, caller) {
  const { random, run } = scene;
  const game = random.chance(0.8) ? 'ultimate' : random.pick(GAMES);
  if (random.chance(0.25)) return scene.ask(caller, 'getDailyPuzzle', { game });
  const last = [...run.followers.puzzles.values()].findLast((puzzle) => puzzle.game === game);
  return scene.ask(caller, 'getNextPuzzle', { game, ...(last && { after: last.id }) });
}

export async function solvePuzzle(scene) {
  const caller = scene.reader();
  const { ok, body: puzzle } = await takePuzzle(scene, caller);
  if (!ok) return;
  const { id, game, options, moves } = puzzle;
  const after = (more) => ({ game, body: { options, moves: [...moves, ...more] } });
  const attempt = (tried) => scene.ask(caller, 'attemptPuzzle', { id, body: { moves: tried } });

  await scene.ask(caller, 'getPuzzle', { id });
  const solution = await scene.ask(caller, 'getPuzzleSolution', { id });
  const start = await scene.ask(caller, 'replay', after([]));
  if (!solution.ok || !start.ok) return;
  const line = solution.body.moves;
  const own = line.filter((_, ply) => ply % 2 === 0);
  const other = scene.random.pick(start.body.legal_moves.filter((move) => move !== line[0]));
  const answers = await Promise.all([
    scene.ask(caller, 'replay', after(line)),
    attempt([other]),
    ...own.map((_, place) => attempt(own.slice(0, place + 1))),
  ]);
  if (!answers.every((answer) => answer.ok)) return;
  const [end, ofOther, ...verdicts] = answers.map(({ body }) => body);
  scene.run.check('onPuzzle', { puzzle, line, end, ofOther, verdicts });
}

export const PUZZLES = { solvePuzzle: { weight: 2, act: solvePuzzle } };
