// A board that belongs to no match. Its address holds all of it, and the server's replay is its rules.
//
// The options follow their fields at each key, and so does the link. Moves that the new options do not
// allow are only set aside: they come back with options that do, so a half-typed number loses nothing.
import { ApiError, persist, replay } from "../core/api.js";
import { button, createShareBox, link, tags } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { onEdit, reportFault, valuesOf } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { complain, confirm } from "../core/messages.js";
import { beginsWith } from "../core/matches.js";
import { keepAddress } from "../core/router.js";
import { drawingOf, gameIn } from "../games/index.js";
import { createOptionFields } from "../games/option_fields.js";
import { lineIn } from "../games/option_texts.js";
import { boardAddress, checkOptions, rulesAddress, variantTags } from "../games/options.js";
import { gameTabs } from "../screens/game_tabs.js";
import { Adviser } from "./advice.js";
import { createMoveList, createStepper } from "./moves.js";
import { illegalMoveIn, MOST_MOVES, pasteBox } from "./paste_box.js";
import { playOnButton } from "./play_on.js";
import { scoreSeats } from "./scores.js";
import { positionName, reasonName } from "./wording.js";

/** @import { Replay } from '../core/types.js' */

const MOST_BRANCHES = 8;

/** @param {string} game @param {URLSearchParams} query */
async function readAddress(game, query) {
  const { texts, moves, ply } = lineIn(query);
  const { options, given, faults } = await checkOptions(game, texts);
  if (moves.length && drawingOf(game).layoutPicker && !given.includes("tiles"))
    faults.push(t("address.no_layout"));
  return { options, moves: moves.slice(0, MOST_MOVES), ply, faults };
}

/** @param {Replay} position */
function statusOf({ turn, result, options }) {
  const name = (turn ?? result?.winner ?? "").toUpperCase();
  const key = turn ? "status.turn" : name ? "status.won" : "status.draw";
  const reason = result && reasonName(result.reason, options);
  return [h("strong", "", t(key, { name, count: 1 })), " ", reason];
}

/** @type {import('../core/types.js').Screen} */
export async function freeBoardScreen(argument, signal, { query }) {
  const game = gameIn(argument);
  const drawing = drawingOf(game);
  const first = await readAddress(game, query);
  let { options, moves, ply } = first;
  /** The line as it was before a move of it was refused, until another is followed.
   * @type {{moves: string[], ply: number} | null} */
  let uncut = null;
  /** The lines that were left for another. @type {string[][]} */
  let branches = [];
  /** @type {Map<string, Promise<Replay>>} */
  const positions = new Map();
  let showings = 0;
  /** While the board still offers the moves of a position that has been left. */
  let isBehind = true;
  let isGameOver = false;
  let showsAdvice = false;

  const prompt = h("p", { class: "prompt", "aria-live": "polite" });
  const story = h("p", { class: "story", "aria-live": "polite" });
  const board = drawing.createBoard({
    play,
    preview: (move) => positionAfter([...moves.slice(0, ply), move]),
    prompt: (text) => update(prompt, text),
  });
  const status = h("p", { class: "status", role: "status" });
  const scores = h("div", "seats");
  const stepper = createStepper(visit);
  const list = createMoveList(drawing);
  const others = h("div", "row");
  const share = createShareBox();
  const faults = h("p", { class: "problem", role: "alert" }, first.faults.join(" "));
  const cut = h("p", { class: "problem", role: "alert" });
  const optionFields = createOptionFields(game, options, { mayShuffle: false });
  const controls = [...optionFields.menus, ...optionFields.others];
  const fields = h("form", "stack", controls.length ? controls : t("board.no_options"));
  const advice = button(t("board.advice"), advise);
  const lineShown = () => ({ game, options, moves: moves.slice(0, ply) });
  const adviser = new Adviser("analysis", signal, reconsiderAdvice);
  const openingAdviser = new Adviser("opening", signal, drawAdvice);
  const noAdvice = h("div", { hidden: true });
  const playOn = playOnButton(lineShown, openingAdviser);
  const restart = button(t("board.restart"), startOver);
  const settings = h("details", "", h("summary", "", t("board.options")), fields);
  const rules = link(t("nav.rules"), "");
  const variant = h("div");
  const view = h(
    "div",
    "match free",
    h("div", "match-title", h("h1", "", t("board.title")), rules, variant, gameTabs("board", game)),
    scores,
    h("div", "state", status, faults),
    h("div", "table", board.element, h("div", "captions", prompt, story)),
    h(
      "div",
      "card stack",
      stepper.element,
      h("div", "row", advice, playOn, restart),
      noAdvice,
      others,
      settings,
      share.element,
      cut,
      pasteBox(lineShown, signal),
    ),
    list.element,
  );

  /** @param {string[]} line */
  function positionAfter(line) {
    const key = boardAddress(game, options, line, line.length);
    const body = { options, moves: line };
    const answer = positions.get(key) ?? persist(() => replay(game, body), signal);
    positions.set(key, answer);
    answer.catch(() => positions.delete(key));
    return answer;
  }

  /** @param {string[]} line */
  function branchButton(line) {
    const fork = line.findIndex((move, index) => move !== moves[index]);
    const label = `${positionName(fork + 1)} ${drawing.spell(line[fork])}`;
    const element = button(label, () => follow(line, fork + 1), "quiet");
    element.dataset.line = line.join();
    return element;
  }

  /** All that needs no request. */
  function drawLine() {
    const hash = boardAddress(game, options, moves, ply);
    if (!signal.aborted) keepAddress(hash);
    share.show(hash);
    stepper.draw(ply, moves.length);
    list.draw(moves, ply, visit);
    update(
      others,
      branches.length > 0 && h("small", "", t("board.branches")),
      branches.map(branchButton),
    );
    rules.href = rulesAddress(game, options);
    update(variant, tags(variantTags(game, options)));
  }

  /** Stops the line before a move that is not allowed. @param {unknown} error */
  function cutAt(error) {
    if (!(error instanceof ApiError) || error.code !== "illegal_move") throw error;
    // The address's fault belongs at the top, and an option's beside the fields.
    const note = view.isConnected ? cut : faults;
    note.append(` ${illegalMoveIn(error, moves)} ${t("board.stops")}`);
    uncut = { moves, ply };
    moves = moves.slice(0, error.problem.ply);
    ply = Math.min(ply, moves.length);
    drawLine();
  }

  /** @param {boolean} [animated] */
  async function show(animated) {
    const showing = ++showings;
    drawLine();
    isBehind = true;
    showsAdvice = false;
    await positionAfter(moves).catch((error) => showing === showings && cutAt(error));
    if (showing !== showings) return;
    const line = moves.slice(0, ply);
    const [after, before] = await Promise.all([
      positionAfter(line),
      ply > 0 && positionAfter(line.slice(0, -1)),
      adviser.consider(lineShown()),
      openingAdviser.consider(lineShown()),
    ]);
    if (showing !== showings) return;
    update(story, before && drawing.narrate(before, after));
    board.show(after, after.legal_moves, { from: animated && before });
    isBehind = false;
    update(status, statusOf(after));
    update(scores, scoreSeats(drawing, after));
    isGameOver = !after.turn;
    drawAdvice();
    view.dataset.ply = String(ply);
  }

  function drawAdvice() {
    advice.hidden = isGameOver || Boolean(adviser.obstacle);
    playOn.hidden = isGameOver || Boolean(openingAdviser.obstacle);
    update(noAdvice, adviser.notice() ?? openingAdviser.notice());
    noAdvice.hidden = !noAdvice.firstChild;
  }

  function reconsiderAdvice() {
    drawAdvice();
    if (showsAdvice) visit(ply);
  }

  /** @param {number} next @param {boolean} [animated] */
  function visit(next, animated) {
    ply = next;
    show(animated).catch((error) => signal.aborted || complain(error));
  }

  /** @param {string[]} line @param {number} next @param {boolean} [animated] */
  function follow(line, next, animated) {
    branches = [moves, ...branches].filter((old) => !beginsWith(line, old)).slice(0, MOST_BRANCHES);
    moves = line;
    forgetFaults();
    visit(next, animated);
  }

  /** A move that an earlier line has goes on along that line. @param {string} move */
  function play(move) {
    if (isBehind) return;
    const start = [...moves.slice(0, ply), move];
    const known = [moves, ...branches].find((line) => beginsWith(line, start));
    follow(known ?? start, start.length, true);
  }

  async function advise() {
    const asked = showings;
    const best = await adviser.bestMove();
    if (!best || asked !== showings) return;
    showsAdvice = true;
    board.suggest(best.move);
    update(
      story,
      t("board.advised", { move: drawing.spell(best.move), percent: Math.round(100 * best.value) }),
    );
  }

  function forgetFaults() {
    uncut = null;
    for (const note of [faults, cut]) note.replaceChildren();
  }

  async function startOver() {
    if (moves.length) await confirm(t("board.restart"), t("board.restart.ask"));
    [moves, branches] = [[], []];
    forgetFaults();
    visit(0);
  }

  function followFields() {
    if (!fields.checkValidity()) return;
    const wanted = optionFields.read(valuesOf(fields));
    if (JSON.stringify(wanted) === JSON.stringify(options)) return;
    options = wanted;
    if (uncut) ({ moves, ply } = uncut);
    forgetFaults();
    visit(ply);
  }

  /** Neither a link nor a match may differ from what the fields show. @param {Event} event */
  function requireValidFields(event) {
    if (reportFault(fields)) event.stopImmediatePropagation();
  }

  onEdit(fields, followFields);
  fields.addEventListener("submit", (event) => event.preventDefault());
  for (const control of [share.element, playOn])
    control.addEventListener("click", requireValidFields, { capture: true });
  await show();
  return view;
}
