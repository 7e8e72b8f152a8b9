// The engine's opinions of a match's moves: reading them, and putting them in words.
import { persist } from "../core/api.js";
import { t } from "../core/i18n.js";
import { requestAsPlayer } from "../core/identity.js";
import { sleep } from "../core/time.js";

/** @import { Drawing, Position, Schemas, Verdict } from '../core/types.js' */

const PENDING_MS = 1000;
/** Half of the least loss that a review marks. */
const NEGLIGIBLE_LOSS = 0.05;

/** @param {string} id @param {AbortSignal} signal @returns {Promise<Verdict[]>} */
export async function readVerdicts(id, signal) {
  for (; !signal.aborted; await sleep(PENDING_MS, signal)) {
    const { items } = await persist(() => requestAsPlayer("GET", `/matches/${id}/review`), signal);
    if (items) return items;
  }
  return [];
}

/** A proven loss never is, while there is any hope in another move.
 * @param {string} move @param {Schemas['Candidate'][]} candidates The best first. */
export function isAboutAsGood(move, candidates) {
  const best = candidates[0].value;
  const value = candidates.find((one) => one.move === move)?.value ?? 0;
  return value === best || (value > 0 && best - value <= NEGLIGIBLE_LOSS);
}

/** @param {number} value */
export const percent = (value) => Math.round(100 * value);

/** @param {import('./turning_point.js').TurningPoint} point @param {Drawing} drawing */
export const turningPointInWords = ({ kind, side, chances, verdict }, { spell }) =>
  t(`turning.${kind}`, {
    side: side.toUpperCase(),
    percent: percent(verdict?.value ?? chances),
    ...(verdict && {
      move: spell(verdict.move),
      number: Math.floor(verdict.ply / 2) + 1,
      before: percent(verdict.best_value),
    }),
  });

/**
 * Says what the star shows. Where a move ends in a choice, that is spelt out.
 * @param {Verdict} verdict @param {Drawing} drawing @param {Position} position Before the move.
 */
export function betterMoveInWords({ move, best_move }, { spell, choiceIn }, position) {
  const [played, better] = [move, best_move].map((one) => choiceIn?.(position, one));
  const values = { better: spell(best_move), choice: better?.words ?? "" };
  if (!better) return t("review.star", values);
  return t(played?.step === better.step ? "review.other_choice" : "review.star_and_choice", values);
}
