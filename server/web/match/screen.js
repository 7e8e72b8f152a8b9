import { get, unlessNotFound } from "../core/api.js";
import { link, tags } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { connectionChanges, follow } from "../core/live.js";
import {
  isInvited,
  isMyTurn,
  isOver,
  matches,
  matchLosses,
  myMatchChanges,
  myMatches,
  readMatch,
  reconsider,
} from "../core/matches.js";
import { tell } from "../core/messages.js";
import { address, keepAddress, redraw } from "../core/router.js";
import { sessionChanges } from "../core/session.js";
import { poll } from "../core/time.js";
import { tournaments } from "../core/tournaments.js";
import { moderateLink } from "../screens/moderation_links.js";
import { reportMatch } from "../screens/report.js";
import { actionsFor, offersHints, runningScore } from "./actions.js";
import { Adviser } from "./advice.js";
import { rulesAddress } from "../games/options.js";
import { createMoveList } from "./moves.js";
import { nextGameLink } from "./next_game.js";
import { lineTakenBack } from "./play_on.js";
import { createPrograms } from "./programs.js";
import { remarksOn } from "./remarks.js";
import { createReview } from "./review.js";
import { createRulings } from "./rulings.js";
import { createSeats } from "./seats.js";
import { Stage } from "./stage.js";
import { headline, positionName, reasonOf, settingsOf } from "./wording.js";

/** @import { Match, Tournament } from '../core/types.js' */

/** A match's stream ends with it, but a tournament's game may be corrected at any time after. */
const CORRECTION_POLL_MS = 5000;
/** Any other changes after its end only by a rematch, a rename, an annulment or a restore. */
const ENDED_POLL_MS = 30000;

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

/** @param {Stage} stage */
function statusOf({ match, reviewed }) {
  const strong = (/** @type {string} */ text) => h("strong", "", text);
  if (reviewed !== null && !isOver(match))
    return [strong(positionName(reviewed)), " ", t("match.gone_on")];
  return [strong(headline(match)), " ", reasonOf(match), ...remarksOn(match)];
}

/**
 * The player's clock may be running, so a match that their stream has brought is shown without
 * waiting for the server.
 * @param {string} id @param {number} failures
 * @returns {Promise<{first: Match, tournament: Tournament | null}>}
 */
async function readFirst(id, failures) {
  const known = myMatches.get(id);
  const reading = readMatch(id, failures);
  // The screen hears of its outcome from the store.
  if (known) reading.catch(() => undefined);
  const first = known ?? (await reading);
  if (!first.tournament) return { first, tournament: null };
  const seen = known && tournaments.get(first.tournament);
  // The games of a hidden tournament stay public.
  const tournament = seen ?? (await get(`/tournaments/${first.tournament}`).catch(unlessNotFound));
  return { first, tournament };
}

/** @type {import('../core/types.js').Screen} */
export async function matchScreen(id, signal, { detail, failures }) {
  const { first, tournament } = await readFirst(id, failures);
  signal.throwIfAborted();

  const stage = new Stage(first, signal, { onShown: draw, onUndone: startAfresh });
  const advisers = {
    hint: new Adviser("analysis", signal, () => stage.dropSuggestion()),
    takeBack: new Adviser("opening", signal, drawActions),
  };
  const seats = createSeats(tournament, signal);
  const status = h("p", { class: "status", role: "status" });
  const next = h("div", "next-game-place");
  const headlines = h("div", "headlines", status, next);
  const versus = h("div", "running-score");
  const actions = h("div", "actions");
  const moves = createMoveList(stage.drawing);
  const captions = h("div", "captions", stage.prompt, stage.story, stage.earlier);
  const table = h("div", "table", stage.board.element, captions);
  const rulings = createRulings(tournament, signal, drawActions);
  const programs = createPrograms(first, signal);
  const state = h("div", "state", headlines, seats.warning, programs.element, versus, actions);
  state.append(rulings.element);
  const reporting = h("span");
  const view = h(
    "div",
    "match",
    title(first, tournament),
    seats.element,
    state,
    table,
    moves.element,
    h("div", "row reporting", reporting, moderateLink("match", first.id, signal)),
  );
  /** @type {ReturnType<typeof createReview> | null} */
  let review = null;
  let scored = "";
  let asked = /^\d+$/.test(detail) ? Number(detail) : null;

  function startAfresh() {
    tell(t("match.undone"));
    keepAddress(address("match", id));
    redraw();
  }

  function drawActions() {
    if (stage.settled) update(actions, actionsFor(stage, advisers, tournament !== null));
    // An invitation has the button beside its answers.
    update(reporting, !isInvited(stage.match) && reportMatch(stage.match));
    update(next, nextGameLink(stage.match));
    // With `:has()` in their place, the browser would restyle the whole board at every move.
    view.classList.toggle("has-next", next.hasChildNodes());
    const hasOffer = stage.match.status !== "waiting" && actions.querySelector(".offer") !== null;
    view.classList.toggle("has-offer", hasOffer);
    rulings.draw(stage.match);
    programs.draw(stage.match, rulings.mayRule());
  }

  function draw() {
    const { match, shown } = stage;
    seats.showScores((side) => stage.drawing.score(shown.state, side, match.options));
    view.classList.toggle("playing", Boolean(match.you && match.turn));
    status.classList.toggle("urgent", isMyTurn(match));
    update(status, statusOf(stage));
    if (stage.settled) {
      view.dataset.ply = String(shown.ply);
      view.dataset.status = match.status;
      const line = { game: match.game, ...stage.history(match.ply) };
      void advisers.hint.consider(offersHints(match) ? line : null);
      void advisers.takeBack.consider(offersHints(match) ? lineTakenBack(stage) : null);
      drawActions();
      if (match.result && match.ply > 0 && !review) {
        review = createReview(stage, signal, draw);
        moves.element.before(review.element);
        if (asked !== null) review.visit(asked);
      }
      void drawRunningScore(match);
    }
    review?.draw();
    // A log would keep the review's steps far from the board.
    if (review && stage.reviewed !== null && state.contains(programs.element))
      review.element.after(programs.element);
    const listed = stage.moves.slice(0, review ? undefined : shown.ply);
    moves.draw(listed, shown.ply, review?.visit, review?.verdicts());
  }

  /** @param {Match} match */
  async function drawRunningScore(match) {
    const key = JSON.stringify([match.status, match.correction, match.annulled, match.players]);
    if (scored === key) return;
    scored = key;
    const score = await runningScore(match).catch(() => null);
    if (scored === key) update(versus, score);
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
  connectionChanges.listen((isConnected) => isConnected && stage.checkMoves(), signal);
  matchLosses.listen((lost) => lost.id === first.id && redraw(), signal);
  // Another match may be this one's rematch, or the next to be played.
  myMatchChanges.listen(drawActions, signal);
  void poll(
    () => (tournament ? CORRECTION_POLL_MS : ENDED_POLL_MS),
    signal,
    async () => isOver(stage.match) && readMatch(first.id),
  );
  sessionChanges.listen(() => reconsider(first.id), signal);
  return view;
}
