// Starts a match against the computer from a position that is on a board.
import { button, carefulButton } from "../core/controls.js";
import { form, radios } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { haveBothMoved, moverOf, SIDES } from "../core/matches.js";
import { ask } from "../core/messages.js";
import { LEVELS, startMatch, usualLevel } from "../screens/starting.js";
import { act } from "./acts.js";

/** @import { Line, Match } from '../core/types.js' */
/** @import { Adviser } from './advice.js' */
/** @import { Stage } from './stage.js' */

/** @param {Match} match */
const levelIn = ({ players }) =>
  [...players.x, ...players.o].join().match(/(?:^|,)computer-(\d)/)?.[1];

/**
 * @param {() => Line} lineNow
 * @param {Adviser} adviser Which considers that line as an opening.
 * @param {Match} [match] Whose side and level to offer first.
 */
export function playOnButton(lineNow, adviser, match) {
  function choose() {
    const { game, options, moves } = lineNow();
    const level = (match && levelIn(match)) ?? usualLevel();
    return ask(t("play_on.ask"), (close, back) => {
      const choices = form(
        t("new.start"),
        (values) =>
          adviser.ask(() => startMatch({ game, options, opening: moves, ...values })).then(close),
        radios(
          t("form.side"),
          "side",
          SIDES.map((side) => [side, side.toUpperCase()]),
          match?.you ?? moverOf(moves.length + 1),
        ),
        radios(
          t("form.level"),
          "computer",
          LEVELS.map((value) => [value, value]),
          level,
        ),
      );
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
      await startMatch({ game, options, opening: moves, side: match.you, computer: levelIn(match) });
      await act(match, haveBothMoved(match) ? "resign" : "abort");
    });
  }
  if (!lineTakenBack(stage) || adviser.obstacle) return null;
  return carefulButton(t("play_on.take_back"), t("play_on.take_back.ask"), takeBack);
}
