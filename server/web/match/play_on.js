// Starts a match against the computer from a position that is on a board.
import { button, carefulButton } from "../core/controls.js";
import { form, radios } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { haveBothMoved, moverOf, otherSide, SIDES } from "../core/matches.js";
import { ask } from "../core/messages.js";
import { LEVELS, startMatch, usualLevel } from "../screens/starting.js";
import { act } from "./acts.js";

/** @import { Line, Match, Side } from '../core/types.js' */

/** @param {Match} match */
const levelIn = ({ players }) =>
  [...players.x, ...players.o].join().match(/(?:^|,)computer-(\d)/)?.[1];

/** @param {() => Line} lineNow @param {Match} [match] Whose side and level to offer first. */
export function playOnButton(lineNow, match) {
  function choose() {
    const { game, options, moves } = lineNow();
    const level = (match && levelIn(match)) ?? usualLevel();
    return ask(t("play_on.ask"), (_, back) => {
      const choices = form(
        t("new.start"),
        (values) => startMatch({ game, options, opening: moves, ...values }),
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

/** A played move stands, so this is a new match from just before it.
 * @param {import('./stage.js').Stage} stage @param {Side} you */
export function takeBackButton(stage, you) {
  const plyBefore = () => stage.match.ply - (stage.match.turn === otherSide(you) ? 1 : 2);
  async function takeBack() {
    const { match } = stage;
    const { options, moves } = stage.history(plyBefore());
    await startMatch({
      game: match.game,
      options,
      opening: moves,
      side: you,
      computer: levelIn(match),
    });
    await act(match, haveBothMoved(match) ? "resign" : "abort");
  }
  return (
    plyBefore() >= 0 && carefulButton(t("play_on.take_back"), t("play_on.take_back.ask"), takeBack)
  );
}
