// Starts a match from a position that is on a board.
import { button, carefulButton } from "../core/controls.js";
import { form } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { haveBothMoved, moverOf, SIDES } from "../core/matches.js";
import { ask } from "../core/messages.js";
import { opponentFields, startAgainst } from "../screens/opponents.js";
import { clockKey, startMatch } from "../screens/starting.js";
import { act } from "./acts.js";

/** @import { Line, Match } from '../core/types.js' */
/** @import { Adviser } from './advice.js' */
/** @import { Stage } from './stage.js' */

/** @param {Match} match */
const levelIn = ({ players }) =>
  [...players.x, ...players.o].join().match(/(?:^|,)computer-(\d)/)?.[1];

/** The settings of its clock, without the times that are left. @param {Match} match */
function controlOf({ clock }) {
  if (!clock) return null;
  const { initial_ms, increment_ms, per_move_ms, first_move_extra_ms } = clock;
  return { initial_ms, increment_ms, per_move_ms, first_move_extra_ms };
}

/**
 * @param {() => Line} lineNow
 * @param {Adviser} adviser Which considers that line as an opening.
 * @param {Match} [match] Whose side, level and clock to offer first.
 */
export function playOnButton(lineNow, adviser, match) {
  /** @param {Record<string, string>} values */
  function start(values) {
    const { game, options, moves } = lineNow();
    return adviser.ask(() => startAgainst(values, { game, options, opening: moves }));
  }

  function choose() {
    /** @type {[string, string][]} */
    const sides = SIDES.map((side) => [side, side.toUpperCase()]);
    const chosen = {
      side: match?.you ?? moverOf(lineNow().moves.length + 1),
      computer: match && levelIn(match),
      clock: match && clockKey(match.clock),
    };
    return ask(t("play_on.ask"), (close, back) => {
      const fields = opponentFields({ kinds: ["computer", "friend"], sides }, chosen);
      const choices = form(t("new.start"), (values) => start(values).then(close), fields);
      choices.lastElementChild?.prepend(back);
      return choices;
    });
  }
  return button(t("play_on.title"), choose);
}

/** The line before the player's last move, if there is one to take back. @param {Stage} stage */
export function lineTakenBack(stage) {
  const { game, ply, turn, you, team_size } = stage.match;
  const plyBefore = ply - (turn === you ? 2 : 1);
  return team_size === 1 && plyBefore >= 0 ? { game, ...stage.history(plyBefore) } : null;
}

/** A played move stands, so this is a new match from just before it.
 * @param {Stage} stage @param {Adviser} adviser Which considers `lineTakenBack` as an opening. */
export function takeBackButton(stage, adviser) {
  async function takeBack() {
    const { match } = stage;
    const line = lineTakenBack(stage);
    if (!line) return;
    const { game, options, moves } = line;
    await adviser.ask(async () => {
      const seats = { side: match.you, computer: levelIn(match) };
      await startMatch({ game, options, opening: moves, clock: controlOf(match), ...seats });
      await act(match, haveBothMoved(match) ? "resign" : "abort");
    });
  }
  if (!lineTakenBack(stage) || adviser.obstacle) return null;
  return carefulButton(t("play_on.take_back"), t("play_on.take_back.ask"), takeBack);
}
