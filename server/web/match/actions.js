// What a visitor can do to a match, other than move.
import { get } from "../core/api.js";
import { button, carefulButton, link, nameTag } from "../core/controls.js";
import { h } from "../core/dom.js";
import { nameOf, t } from "../core/i18n.js";
import {
  hasComputer,
  haveBothMoved,
  isHosted,
  isInvited,
  myMatches,
  otherSide,
} from "../core/matches.js";
import { tell } from "../core/messages.js";
import { address, go } from "../core/router.js";
import { reportMatch } from "../screens/report.js";
import { act, offer } from "./acts.js";
import { rematchSettings } from "./invitations.js";
import { lobbyActions } from "./lobby.js";
import { takeBackButton } from "./play_on.js";
import { drawOfferText } from "./wording.js";

/** @import { Match, Side } from '../core/types.js' */
/** @import { Adviser } from './advice.js' */
/** @import { Stage } from './stage.js' */
/** @typedef {{hint: Adviser, takeBack: Adviser}} Advisers */

/** @param {Match} match */
export const offersHints = (match) =>
  match.status === "active" && match.you !== null && hasComputer(match) && !match.tournament;

/** @param {Stage} stage @param {Adviser} adviser */
async function hint(stage, adviser) {
  const { ply } = stage.shown;
  const best = await adviser.bestMove();
  if (stage.match.ply !== ply || !best) return;
  stage.board.suggest(best.move);
  tell(t("match.hinted", { move: stage.drawing.spell(best.move) }));
}

/** @param {Stage} stage @param {Side} you @param {Advisers} advisers */
function whilePlaying(stage, you, advisers) {
  const { match } = stage;
  const draw = (/** @type {string} */ action) => () => act(match, "draw", { action });
  const computer = hasComputer(match);
  const early = !haveBothMoved(match) && !match.tournament;
  const resignQuestion = match.team_size > 1 ? "match.resign.ask.team" : "match.resign.ask";
  return [
    early
      ? carefulButton(t("match.abort"), t("match.abort.ask"), () => act(match, "abort"))
      : carefulButton(t("match.resign"), t(resignQuestion), () => act(match, "resign")),
    !computer && !match.draw_offer && button(t("match.offer_draw"), draw("offer")),
    offersHints(match) &&
      match.turn === you &&
      !advisers.hint.obstacle &&
      button(t("match.hint"), () => hint(stage, advisers.hint)),
    offersHints(match) && takeBackButton(stage, advisers.takeBack),
    advisers.hint.notice() ?? advisers.takeBack.notice(),
    match.draw_offer === you && h("p", "wide", drawOfferText(match)),
    match.draw_offer === otherSide(you) &&
      offer(
        drawOfferText(match),
        button(t("match.accept"), draw("accept"), "primary"),
        button(t("match.decline"), draw("decline")),
      ),
  ];
}

/** @param {Match} match */
function afterwards(match) {
  const another = link(t("match.another"), address("new", match.game), "button");
  if (match.tournament)
    return [link(t("match.standings"), address("tournament", match.tournament), "button primary")];
  if (!match.you || match.status === "aborted")
    return [
      another,
      match.rematch && link(t("match.see_rematch"), address("match", match.rematch), "button"),
    ];
  // The computer accepts at once, so there is nobody to wait for.
  const waiting = hasComputer(match) && match.team_size === 1 ? {} : rematchSettings(match);
  const rematch = async () => go("match", (await act(match, "rematch", waiting)).id);
  const offered = myMatches.get(match.rematch ?? "");
  if (!offered || !isInvited(offered))
    return [button(t("match.rematch"), rematch, "primary"), another];
  return [
    offer(
      t("match.rematch_offered", { name: nameOf(offered.creator) }),
      button(t("match.accept"), rematch, "primary"),
      button(t("match.decline"), () => act(offered, "leave")),
    ),
  ];
}

/** @param {Stage} stage @param {Advisers} advisers @param {boolean} seesTournament */
export function actionsFor(stage, advisers, seesTournament) {
  const { match } = stage;
  if (match.status === "waiting")
    return [...lobbyActions(match), isInvited(match) && reportMatch(match)];
  if (match.status !== "active")
    return match.tournament && !seesTournament ? [] : afterwards(match);
  if (stage.reviewed !== null)
    return [link(t("match.to_present"), address("match", match.id), "button primary")];
  return match.you && !isHosted(match) ? whilePlaying(stage, match.you, advisers) : [];
}

/** The score between these two, one against one, if they have any. @param {Match} match */
export async function runningScore(match) {
  const you = match.you ?? "x";
  const names = [...match.players[you], ...match.players[otherSide(you)], ...match.invited];
  if (match.team_size > 1 || names.length < 2) return null;
  /** @param {string[]} pair @returns {Promise<import('../core/types.js').Tally>} */
  const tally = (pair) =>
    get(`/players/${pair.map(encodeURIComponent).join("/versus/")}`, {
      game: match.game,
      teams: false,
    });
  // One's losses are not the other's wins, since both lose when both forfeit.
  const [mine, theirs] = await Promise.all([tally(names), tally([...names].reverse())]);
  if (!mine.played) return null;
  const score = h("b", "", `${mine.won} – ${theirs.won}`);
  const draws = mine.drawn > 0 && h("small", "", t("match.draws", { count: mine.drawn }));
  const line = h("span", "", nameTag(names[0]), " ", score, " ", nameTag(names[1]));
  return h("p", "versus", h("small", "", t("match.running_score")), line, draws);
}
