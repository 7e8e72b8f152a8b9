// A board that belongs to no match. Its address holds all of it, and the server's replay is its rules.
import { ApiError, persist, replay } from "../core/api.js";
import { button, link, shareBox, tags } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { complain, confirm, tell } from "../core/messages.js";
import { beginsWith, SIDES } from "../core/matches.js";
import { keepAddress } from "../core/router.js";
import { mark } from "../games/icons.js";
import { drawingOf, gameIn } from "../games/index.js";
import {
  addressWith,
  readOptions,
  rulesAddress,
  shortOptions,
  variantTags,
} from "../games/options.js";
import { gameTabs } from "../screens/game_tabs.js";
import { Adviser } from "./advice.js";
import { optionFields } from "./board_options.js";
import { createMoveList, createStepper } from "./moves.js";
import { playOnButton } from "./play_on.js";
import { positionName, reasonName } from "./wording.js";

/** @import { Replay } from '../core/types.js' */

const MOST_BRANCHES = 8;

/** @param {string} game @param {object} options @param {string[]} moves @param {number} ply */
export function boardAddress(game, options, moves, ply) {
  const line = { ...(moves.length && { moves }), ...(ply < moves.length && { ply }) };
  return addressWith("board", game, { ...shortOptions(game, options), ...line });
}

/** An address with a wrong move keeps those before it. @param {string} game @param {URLSearchParams} query */
async function readAddress(game, query) {
  const { moves: listed = "", ply, ...texts } = Object.fromEntries(query);
  const options = await readOptions(game, texts);
  let moves = listed.split(",").filter(Boolean);
  await replay(game, { options, moves }).catch((error) => {
    if (!(error instanceof ApiError) || error.code !== "illegal_move") throw error;
    tell(t("board.illegal", { move: moves[error.problem.ply] }));
    moves = moves.slice(0, error.problem.ply);
  });
  return {
    options,
    moves,
    ply: /^\d+$/.test(ply) ? Math.min(Number(ply), moves.length) : moves.length,
  };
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
  let { options, moves, ply } = await readAddress(game, query);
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
  const share = h("div");
  const fields = h("div", "stack");
  const advice = button(t("board.advice"), advise);
  const lineShown = () => ({ game, options, moves: moves.slice(0, ply) });
  const adviser = new Adviser("analysis", signal, reconsiderAdvice);
  const openingAdviser = new Adviser("opening", signal, drawAdvice);
  const noAdvice = h("div", { hidden: true });
  const playOn = playOnButton(lineShown, openingAdviser);
  const restart = button(t("board.restart"), () => startOver({}));
  const settings = h("details", "", h("summary", "", t("board.options")), fields);
  const rules = link(t("nav.rules"), "");
  const variant = h("div");
  const view = h(
    "div",
    "match free",
    h("div", "match-title", h("h1", "", t("board.title")), rules, variant, gameTabs("board", game)),
    scores,
    h("div", "state", status),
    h("div", "table", board.element, h("div", "captions", prompt, story)),
    h(
      "div",
      "card stack",
      stepper.element,
      h("div", "row", advice, playOn, restart),
      noAdvice,
      others,
      settings,
      share,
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

  /** @param {boolean} [animated] */
  async function show(animated) {
    const showing = ++showings;
    const line = moves.slice(0, ply);
    const hash = boardAddress(game, options, moves, ply);
    if (!signal.aborted) keepAddress(hash);
    stepper.draw(ply, moves.length);
    list.draw(moves, ply, visit);
    update(
      others,
      branches.length > 0 && h("small", "", t("board.branches")),
      branches.map(branchButton),
    );
    update(share, shareBox(hash));
    rules.href = rulesAddress(game, options);
    update(variant, tags(variantTags(game, options)));
    update(
      fields,
      optionFields(game, options, (changes) => void startOver(changes).catch(restore)),
    );
    isBehind = true;
    showsAdvice = false;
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
    const seats = SIDES.map((side) => {
      const kind = `seat seat-${side}${after.turn === side ? " to-move" : ""}`;
      return h(
        "div",
        kind,
        h("div", "side", mark(side)),
        h("div", "tally", drawing.score(after.state, side, options)),
      );
    });
    update(scores, seats);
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

  /** The fields still show what was chosen. @param {unknown} error */
  function restore(error) {
    complain(error);
    fields.replaceChildren();
    visit(ply);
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

  /** @param {object} changes To the options. */
  async function startOver(changes) {
    if (moves.length) await confirm(t("board.restart"), t("board.restart.ask"));
    ({ options } = await replay(game, { options: { ...options, ...changes }, moves: [] }));
    [moves, branches] = [[], []];
    visit(0);
  }

  await show();
  return view;
}
