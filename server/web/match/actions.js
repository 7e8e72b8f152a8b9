// What a visitor can do to a match, other than move.
import { get, post } from "../core/api.js";
import { button, carefulButton, link, shareBox, toast } from "../core/controls.js";
import { h } from "../core/dom.js";
import { duration, listOf, t } from "../core/i18n.js";
import { isComputer, isInvited, myMatches, otherSide, publish, SIDES } from "../core/matches.js";
import { address, go } from "../core/router.js";

import { recall } from "../core/storage.js";
import { sideName } from "./wording.js";

/** @import { Match, Side, Tournament } from '../core/types.js' */
/** @import { Stage } from './stage.js' */

const HINT_MS = 400;

/** @param {Match} match @param {string} action @param {object} [body] @returns {Promise<Match>} */
const act = async (match, action, body) =>
  publish(await post(`/matches/${match.id}/${action}`, body));

/** @param {string} text @param {HTMLElement[]} answers */
const offer = (text, ...answers) =>
  h("div", "offer", h("p", { role: "alert" }, text), h("div", "row", answers));

/** @param {Match} match */
function whileWaiting(match) {
  const abort = (/** @type {string} */ key) => button(t(key), () => act(match, "abort"));
  /** @param {string} label @param {Side} [side] */
  const join = (label, side) => button(label, () => act(match, "join", { side }), "primary");
  const invited = match.invited.length > 0 && t("match.awaited", { names: listOf(match.invited) });
  if (isInvited(match))
    return [
      offer(
        t("match.invites", { name: match.creator }),
        join(t("match.accept")),
        abort("match.decline"),
      ),
    ];
  if (match.you && recall("seeking") === match.id)
    return [h("p", "wide", t("match.seeking")), abort("match.cancel")];
  if (match.you)
    return [h("p", "wide", invited || t("match.share")), shareBox(), abort("match.cancel")];
  const open = SIDES.filter(
    (side) => match.players[side].length < match.team_size && !match.players[side].some(isComputer),
  );
  const free = open.reduce((sum, side) => sum + match.team_size - match.players[side].length, 0);
  if (free <= match.invited.length) return [h("p", "wide", invited)];
  return open.map((side) => join(t("match.join", { side: side.toUpperCase() }), side));
}

/** @param {Stage} stage */
async function hint(stage) {
  const { game, ply } = stage.match;
  const answer = await post(`/games/${game}/analysis`, { ...stage.history(ply), time_ms: HINT_MS });
  if (stage.match.ply !== ply || !answer.best_move) return;
  stage.board.suggest(answer.best_move);
  toast(t("match.hinted", { move: stage.drawing.spell(answer.best_move) }));
}

/** @param {Stage} stage @param {Side} you */
function whilePlaying(stage, you) {
  const { match } = stage;
  const draw = (/** @type {string} */ action) => () => act(match, "draw", { action });
  const computer = match.players[otherSide(you)].some(isComputer);
  const early = match.ply < 2 && !match.tournament;
  return [
    early
      ? button(t("match.abort"), () => act(match, "abort"))
      : carefulButton(t("match.resign"), t("match.resign.ask"), () => act(match, "resign")),
    !computer && !match.draw_offer && button(t("match.offer_draw"), draw("offer")),
    computer &&
      !match.tournament &&
      match.turn === you &&
      button(t("match.hint"), () => hint(stage)),
    match.draw_offer === you && h("p", "wide", t("match.draw_sent")),
    match.draw_offer === otherSide(you) &&
      offer(
        t("match.draw_offered"),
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
  const rematch = async () => go("match", (await act(match, "rematch")).id);
  const offered = myMatches.get(match.rematch ?? "");
  if (!offered || !isInvited(offered))
    return [button(t("match.rematch"), rematch, "primary"), another];
  return [
    offer(
      t("match.rematch_offered", { name: offered.creator }),
      button(t("match.accept"), rematch, "primary"),
      button(t("match.decline"), () => act(offered, "abort")),
    ),
  ];
}

/** @param {Match} match */
export function adjudication(match) {
  const verdicts = [...SIDES, null].map((winner) => {
    const label = winner
      ? t("match.award", { name: sideName(match, winner) })
      : t("match.award_draw");
    return carefulButton(label, t("match.award.ask"), () => act(match, "adjudicate", { winner }));
  });
  return h("details", "wide", h("summary", "", t("match.adjudicate")), h("div", "row", verdicts));
}

/** @param {Stage} stage @param {Tournament | null} tournament */
export function actionsFor(stage, tournament) {
  const { match } = stage;
  if (match.status === "waiting") return whileWaiting(match);
  if (match.status !== "active") return afterwards(match);
  const opening = tournament && match.you && match.ply <= SIDES.indexOf(match.you);
  return [
    ...(match.you ? whilePlaying(stage, match.you) : []),

    opening && h("p", "wide", t("match.first_move", { time: duration(tournament.first_move_ms) })),
  ];
}

/** The score between these two over all their matches, if they have any. @param {Match} match */
export async function runningScore(match) {
  const you = match.you ?? "x";
  const everyone = [...match.players[you], ...match.players[otherSide(you)], ...match.invited];
  const name = everyone[0] ?? "";
  const other = match.players[otherSide(you)][0] ?? (match.team_size === 1 && everyone[1]);
  if (!other || other === name) return null;
  const path = `/players/${encodeURIComponent(name)}/versus/${encodeURIComponent(other)}`;
  const { played, won, drawn, lost } = await get(path, { game: match.game });
  if (!played) return null;
  const score = h("b", "", `${won} – ${lost}`);
  const draws = drawn > 0 && h("small", "", t("match.draws", { count: drawn }));
  const line = h("span", "", h("bdi", "", name), " ", score, " ", h("bdi", "", other));
  return h("p", "versus", h("small", "", t("match.running_score")), line, draws);
}
