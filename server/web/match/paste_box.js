// The free board's box for a pasted game. The board changes only once the whole game has been found
// legal, and then by its address, so Back leads to what it held before.
import { get, isNotFound, replay } from "../core/api.js";
import { h } from "../core/dom.js";
import { form, Refusal, textArea } from "../core/forms.js";
import { explain, t } from "../core/i18n.js";
import { tell } from "../core/messages.js";
import { drawingOf, GAMES } from "../games/index.js";
import { boardAddress, refusedOption } from "../games/options.js";
import { TILES } from "../games/tempest_moves.js";
import { aboutMove, PasteError, readPastedGame } from "./pasted_game.js";

/** @import { ApiError } from '../core/api.js' */
/** @import { Line, Match, Schemas } from '../core/types.js' */
/** @import { PastedGame } from './pasted_game.js' */

/** More than any game has, and as many as the server will look at. */
export const MOST_MOVES = 2000;

/** Names the move of a line that the server has refused, and the rule.
 * @param {ApiError} error @param {string[]} moves */
export function illegalMoveIn(error, moves) {
  const { ply } = error.problem;
  return `${t("board.illegal", aboutMove(moves[ply], ply))} ${explain(error)}`;
}

/** Adds what the text has left to its match. @param {PastedGame} pasted @returns {Promise<PastedGame>} */
async function completed(pasted) {
  if (!pasted.match) return pasted;
  const path = `/matches/${encodeURIComponent(pasted.match)}`;
  try {
    /** @type {[Match, Schemas['MoveList']]} */
    const [{ game, options }, { items }] = await Promise.all([get(path), get(`${path}/moves`)]);
    return { ...pasted, game, options, moves: pasted.moves ?? items.map(({ move }) => move) };
  } catch (error) {
    if (!isNotFound(error)) throw error;
    if (!pasted.moves) throw new Refusal(t("paste.no_match"));
    return pasted;
  }
}

/** @param {string} text @param {Line} shown What the board has now. @param {AbortSignal} signal */
async function openGame(text, shown, signal) {
  const pasted = await completed(readPastedGame(text, TILES));
  const game = pasted.game ?? shown.game;
  if (!GAMES.includes(game)) throw new Refusal(t("paste.no_game", { game: game.slice(0, 40) }));
  const moves = (pasted.moves ?? []).slice(0, MOST_MOVES);
  const own = game === shown.game ? shown.options : {};
  const lacksLayout = drawingOf(game).layoutPicker && !pasted.options?.tiles;
  if (lacksLayout && game !== shown.game) throw new Refusal(t("paste.no_layout"));
  const given = lacksLayout ? { ...own, ...pasted.options } : (pasted.options ?? own);
  const caveat = lacksLayout ? ` ${t("paste.shown_layout")}` : "";
  const { options } = await replay(game, { options: given, moves }).catch((error) => {
    const option = refusedOption(error);
    if (option) throw new Refusal(t("paste.bad_option", { option }));
    throw error.code === "illegal_move" ? new Refusal(illegalMoveIn(error, moves) + caveat) : error;
  });
  if (signal.aborted) return;
  location.hash = boardAddress(game, options, moves, pasted.ply ?? moves.length);
  tell(t("paste.done", { count: moves.length }) + caveat);
}

/** @param {() => Line} lineNow @param {AbortSignal} signal */
export function pasteBox(lineNow, signal) {
  /** @param {Record<string, string>} values */
  const submit = ({ text }) =>
    openGame(text, lineNow(), signal).catch((error) => {
      throw error instanceof PasteError
        ? new Refusal(t(`paste.${error.key}`, error.values))
        : error;
    });
  const attributes = {
    name: "text",
    required: true,
    autocapitalize: "off",
    placeholder: "1. e5 d4",
  };
  const box = textArea(t("paste.label"), attributes, t("paste.help"));
  return h("details", "", h("summary", "", t("paste.title")), form(t("paste.open"), submit, box));
}
