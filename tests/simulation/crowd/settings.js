// The settings that matches and tournaments share.
import { newWord } from '../model/texts.js';
import { DAY_S, HOUR_S, MINUTE_S } from '../world/time.js';

export const GAMES = ['ultimate', 'tempest'];

/** Tempest is kept short, so that many games are played to their end. */
export function chooseGame({ random, plan }) {
  if (!random.chance(plan.odds.ultimate)) return { game: 'tempest', options: { max_plies: 10 } };
  return { game: 'ultimate', options: random.someOf({ tiebreak: 'most_boards' }, 0.2) };
}

/** Nearly all of them run out only when time is made to pass. */
export function chooseClock({ random }) {
  return random.pick([
    { per_move_ms: 5 * MINUTE_S * 1000 },
    { per_move_ms: 3 * DAY_S * 1000 },
    { initial_ms: HOUR_S * 1000, increment_ms: 2000 },
    { initial_ms: 3 * MINUTE_S * 1000, first_move_extra_ms: 30_000 },
    random.chance(0.3) ? { per_move_ms: 150 } : { initial_ms: DAY_S * 1000 },
  ]);
}

/** For the body of a moderator's request. `field` is what the operation calls it. */
export const someReason = (scene, field = 'reason') =>
  scene.random.someOf({ [field]: `Because of ${newWord(scene)}` }, 0.8);
