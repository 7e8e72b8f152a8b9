import { post } from "../core/identity.js";

const ADVICE_MS = 400;

/**
 * The engine's choice, unless the game is over.
 * @param {string} game @param {{options: object, moves: string[]}} history
 * @returns {Promise<import('../core/types.js').Schemas['Candidate'] | undefined>}
 */
export const askAdvice = async (game, history) =>
  (await post(`/games/${game}/analysis`, { ...history, time_ms: ADVICE_MS })).candidates[0];
