// A match only moves forward, whichever server shows it and by whatever way, and its clock runs only
// while the site is up.
import { findMatches, isOver } from '../model/shapes.js';
import { compare, fault, only } from './fault.js';

const FIXED_BY_VERSION = [
  'status',
  'ply',
  'turn',
  'state',
  'last_move',
  'player_ids',
  'draw_offer',
];
const FIXED_BY_THE_END = ['status', 'ply', 'state', 'player_ids', 'finished_at', 'rating_change'];
const CLOCK_LEEWAY_MS = 2000;

function* checkAgainstKnown({ model, world }, view) {
  const { view: known, viewSteadyMs } = model.matches.get(view.id) ?? {};
  if (!known || view.version < known.version) return;
  if (view.version === known.version)
    yield* compare(
      'one version of a match reads in two ways',
      view,
      only(known, FIXED_BY_VERSION),
      view.id,
    );
  if (isOver(known)) {
    const kind = 'a match changes after its end';
    yield* compare(kind, view, only(known, FIXED_BY_THE_END), view.id);
    if (known.result)
      yield* compare(kind, view.result, only(known.result, ['winner', 'reason']), view.id);
  }
  if (view.ply < known.ply)
    yield fault('a move is taken back', `ply ${view.ply} after ${known.ply}`, view.id);
  if (
    view.result?.reason === 'timeout' &&
    known.status === 'active' &&
    known.clock &&
    !known.programs && // its host keeps the clock
    view.ply === known.ply
  ) {
    const [leftMs, passedMs] = [
      known.clock[`${known.turn}_ms`],
      world.time.steadyMs() - viewSteadyMs,
    ];
    if (passedMs < leftMs - CLOCK_LEEWAY_MS)
      yield fault(
        'a clock runs out too soon',
        `${leftMs} ms were left, and ${Math.round(passedMs)} have passed`,
        view.id,
      );
  }
}

export function* onAnswer(run, { id, span, body, showsThePast }) {
  for (const view of showsThePast ? [] : findMatches(body)) {
    yield* checkAgainstKnown(run, view);
    const heard = [...(run.model.matches.get(view.id)?.firstHeard ?? [])];
    const newer = heard.find(([version, time]) => version > view.version && time < span.sent);
    if (newer)
      yield fault(
        'an answer shows a match as it no longer is',
        `${id} gives v${view.version} after v${newer[0]}`,
        view.id,
      );
  }
}

export function* onNews(run, { body, webhook }) {
  for (const view of webhook ? [] : findMatches(body)) yield* checkAgainstKnown(run, view);
}
