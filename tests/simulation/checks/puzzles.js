// A puzzle is the same for all and for ever, its solution wins, and attempts are judged by it.
import { SIDES } from '../model/shapes.js';
import { compare, fault, without } from './fault.js';

export function* onAnswer({ followers: { puzzles } }, { id, ok, values, body }) {
  if (!ok || !['getDailyPuzzle', 'getNextPuzzle', 'getPuzzle'].includes(id)) return;
  for (const key of [body.id, ...(body.day ? [`${body.game} ${body.day}`] : [])]) {
    if (puzzles.has(key)) yield* compare('a puzzle changes', body, puzzles.get(key), body.id);
    else puzzles.set(key, without(body, ['day']));
  }
  if (body.id === values.after) yield fault('the next puzzle is the last one', body.id, body.id);
}

export function* onPuzzle(_run, { puzzle: { id, moves, plies }, line, end, ofOther, verdicts }) {
  yield* compare(
    "a puzzle's solution does not win",
    { winner: end.result?.winner, plies: line.length },
    { winner: SIDES[moves.length % 2], plies },
    id,
  );
  yield* compare('a puzzle has a second first move', ofOther, { status: 'wrong', reply: null }, id);
  for (const [place, verdict] of verdicts.entries()) {
    const reply = line[2 * place + 1] ?? null;
    const right = { status: reply ? 'continue' : 'solved', reply };
    yield* compare('an attempt departs from the solution', verdict, right, id);
  }
}
