import { get } from "../core/api.js";
import { link, tags } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { follow } from "../core/live.js";
import { isMyTurn, isOver, matchChanges, moverOf, publish } from "../core/matches.js";
import { address } from "../core/router.js";
import { session, sessionChanges } from "../core/session.js";
import { mark } from "../games/icons.js";
import { actionsFor, adjudication, runningScore } from "./actions.js";
import { createReview } from "./review.js";
import { createSeats } from "./seats.js";
import { Stage } from "./stage.js";
import { headline, reasonOf, settingsOf, sideName } from "./wording.js";

/** @import { Match, Tournament } from '../core/types.js' */

/** @param {Match} match @param {Tournament | null} tournament */
function title(match, tournament) {
  const round = tournament && t("match.round", { name: tournament.name, round: match.round ?? 0 });
  return h(
    "div",
    "match-title",
    h("h1", "", t(`game.${match.game}`)),
    link(t("nav.rules"), address("rules", match.game)),
    tags(settingsOf(match)),
    tournament && link(round, address("tournament", tournament.id)),
  );
}

/**
 * @param {HTMLElement} list
 * @param {Stage} stage
 * @param {((ply: number) => void) | undefined} visit
 */
function drawMoves(list, stage, visit) {
  const { ply: shown } = stage.shown;
  const items = stage.moves.slice(0, visit ? undefined : shown).map((move, index) => {
    const ply = index + 1;
    const content = [mark(moverOf(ply)), stage.drawing.spell(move)];
    // The slider is the keyboard's way through the moves.
    const jump = visit && h("button", { tabindex: -1, onclick: () => visit(ply) }, content);
    return h("li", { "aria-current": ply === shown && "step" }, jump ?? h("span", "", content));
  });
  update(list, items);
  const current = list.children[shown - 1];
  if (current instanceof HTMLElement) list.scrollTop = current.offsetTop - list.clientHeight / 2;
}

/** @param {string} id @param {AbortSignal} signal */
export async function matchScreen(id, signal) {
  // A change may overtake the answer, or arrive while the tournament is being read.
  /** @type {Match | undefined} */
  let heard;
  matchChanges.listen((match) => match.id === id && (heard = match), signal);
  /** @type {Match} */
  const first = publish(await get(`/matches/${encodeURIComponent(id)}`));
  /** @type {Tournament | null} */
  const tournament = first.tournament ? await get(`/tournaments/${first.tournament}`) : null;
  signal.throwIfAborted();

  const latest = heard ?? first;
  const stage = new Stage(latest, signal, draw);
  const seats = createSeats(signal);
  const status = h("p", { class: "status", role: "status" });
  const versus = h("div", "running-score");
  const actions = h("div", "actions");
  const moves = h("ol", { class: "moves", tabindex: 0, "aria-label": t("match.moves") });
  const record = h("section", "card record", h("h2", "", t("match.moves")), moves);
  const table = h(
    "div",
    "table",
    stage.board.element,
    h("div", "captions", stage.prompt, stage.story),
  );
  const organising = tournament && tournament.organiser === session()?.name;
  const ruling = h("div", "actions", organising && adjudication(first));
  const state = h("div", "state", status, versus, actions, ruling);
  const view = h("div", "match", title(first, tournament), seats.element, state, table, record);
  /** @type {ReturnType<typeof createReview> | null} */
  let review = null;
  let scored = "";

  function drawActions() {
    if (stage.settled) update(actions, actionsFor(stage, tournament));
  }

  function draw() {
    const { match, shown } = stage;
    view.dataset.ply = String(shown.ply);
    seats.showScores((side) => stage.drawing.score(shown.state, side));
    ruling.hidden = isOver(match);
    record.hidden = match.ply === 0;
    if (stage.settled) {
      view.dataset.status = match.status;
      status.classList.toggle("urgent", isMyTurn(match));
      update(status, h("strong", "", headline(match)), " ", reasonOf(match));
      drawActions();
      if (match.result && match.ply > 0 && !review) {
        review = createReview(stage, signal);
        record.before(review.element);
      }
      void drawRunningScore(match);
    } else {
      // The next move is already played, but has yet to be shown.
      const name = sideName(match, moverOf(shown.ply + 1));
      status.classList.remove("urgent");
      update(status, h("strong", "", t("status.turn", { name })));
    }
    drawMoves(moves, stage, review?.visit);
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

  // Another match may be this one's rematch.
  matchChanges.listen((match) => (match.id === first.id ? receive(match) : drawActions()), signal);
  sessionChanges.listen(
    () => void get(`/matches/${first.id}`).then(publish, () => undefined),
    signal,
  );
  signal.addEventListener("abort", () => follow(null));
  receive(latest);
  return view;
}
