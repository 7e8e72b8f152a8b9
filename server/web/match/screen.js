import { get } from "../core/api.js";
import { link, tags } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { follow } from "../core/live.js";
import { isMyTurn, isOver, matches, moverOf, readMatch, reconsider } from "../core/matches.js";
import { address, keepAddress } from "../core/router.js";
import { session, sessionChanges } from "../core/session.js";
import { formatOf } from "../core/tournaments.js";
import { actionsFor, adjudication, correction, runningScore } from "./actions.js";
import { rulesAddress } from "../games/options.js";
import { createMoveList } from "./moves.js";
import { createReview } from "./review.js";
import { createSeats } from "./seats.js";
import { Stage } from "./stage.js";
import { headline, positionName, reasonOf, settingsOf, sideName } from "./wording.js";

/** @import { Match, Tournament } from '../core/types.js' */

/** @param {Match} match @param {Tournament | null} tournament */
function title(match, tournament) {
  const round = tournament && t("match.round", { name: tournament.name, round: match.round ?? 0 });
  return h(
    "div",
    "match-title",
    h("h1", "", t(`game.${match.game}`)),
    link(t("nav.rules"), rulesAddress(match.game, match.options)),
    tags(settingsOf(match)),
    tournament && link(round, address("tournament", tournament.id)),
  );
}

/** @param {Match} match */
function correctionOf(match) {
  if (!match.correction) return [];
  const { winner, note } = match.correction;
  const key = winner ? "match.corrected" : "match.corrected_draw";
  return [
    " ",
    t(key, { name: winner ? sideName(match, winner) : "" }),
    note && h("q", "note", note),
  ];
}

/** @param {Stage} stage */
function statusOf({ match, shown, settled, reviewed }) {
  const strong = (/** @type {string} */ text) => h("strong", "", text);
  if (reviewed !== null && !isOver(match))
    return [strong(positionName(reviewed)), " ", t("match.gone_on")];
  // The next move is already played, but has yet to be shown.
  if (!settled)
    return [strong(t("status.turn", { name: sideName(match, moverOf(shown.ply + 1)) }))];
  const note = match.aborted?.note ?? match.result?.detail;
  return [
    strong(headline(match)),
    " ",
    reasonOf(match),
    note && h("q", "note", note),
    ...correctionOf(match),
  ];
}

/** @type {import('../core/types.js').Screen} */
export async function matchScreen(id, signal, { detail, failures }) {
  const first = await readMatch(id, failures);
  /** @type {Tournament | null} */
  const tournament = first.tournament ? await get(`/tournaments/${first.tournament}`) : null;
  signal.throwIfAborted();

  const stage = new Stage(first, signal, draw);
  const seats = createSeats(tournament?.first_move_ms ?? Infinity, signal);
  const status = h("p", { class: "status", role: "status" });
  const versus = h("div", "running-score");
  const actions = h("div", "actions");
  const moves = createMoveList(stage.drawing);
  const captions = h("div", "captions", stage.prompt, stage.earlier, stage.story);
  const table = h("div", "table", stage.board.element, captions);
  const [early, late] = [adjudication(first), correction(first)];
  const ruling = h("div", { class: "actions", hidden: true }, tournament && [early, late]);
  const state = h("div", "state", status, seats.warning, versus, actions, ruling);
  const view = h(
    "div",
    "match",
    title(first, tournament),
    seats.element,
    state,
    table,
    moves.element,
  );
  /** @type {ReturnType<typeof createReview> | null} */
  let review = null;
  let scored = "";
  let asked = /^\d+$/.test(detail) ? Number(detail) : null;

  function drawActions() {
    if (stage.settled) update(actions, actionsFor(stage));
    early.hidden = isOver(stage.match);
    late.hidden = !stage.match.result || !formatOf(tournament?.format ?? "").allowsCorrections;
    ruling.hidden =
      !tournament || tournament.organiser !== session()?.name || (early.hidden && late.hidden);
  }

  function draw() {
    const { match, shown } = stage;
    view.dataset.ply = String(shown.ply);
    seats.showScores((side) => stage.drawing.score(shown.state, side, match.options));
    status.classList.toggle("urgent", stage.settled && isMyTurn(match));
    update(status, statusOf(stage));
    if (stage.settled) {
      view.dataset.status = match.status;
      drawActions();
      if (match.result && match.ply > 0 && !review) {
        review = createReview(stage, signal, draw);
        moves.element.before(review.element);
        if (asked !== null) review.visit(asked);
      }
      void drawRunningScore(match);
    }
    review?.draw();
    const listed = stage.moves.slice(0, review ? undefined : shown.ply);
    moves.draw(listed, shown.ply, review?.visit, review?.verdicts());
  }

  /** @param {Match} match */
  async function drawRunningScore(match) {
    if (scored === match.status) return;
    scored = match.status;
    const score = await runningScore(match).catch(() => null);
    if (scored === match.status) update(versus, score);
  }

  /** @param {Match} match */
  function receive(match) {
    follow({ id: match.id, spectating: !match.you && !isOver(match) });
    seats.receive(match);
    stage.receive(match);
  }

  if (asked !== null && !isOver(first) && asked >= first.ply) {
    asked = null;
    keepAddress(address("match", id));
  }
  if (asked !== null) stage.review(asked);
  signal.addEventListener("abort", () => follow(null));
  matches.watch(first.id, receive, signal);
  // Another match may be this one's rematch.
  matches.changes.listen(({ item }) => item.id === first.id || drawActions(), signal);
  sessionChanges.listen(() => reconsider(first.id), signal);
  return view;
}
