// The board of one match. It trails the server by the moves still being animated, so that a quick
// reply does not hide the move before it.
import { ApiError, get, hurriedMs, isNotFound, persist, replay, request } from "../core/api.js";
import { h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { beginsWith, isMyTurn, isOver, publish } from "../core/matches.js";
import { complain } from "../core/messages.js";
import { drawingOf } from "../games/index.js";

/** @import { List, Match, Position } from '../core/types.js' */

const MOST_MOVES_ANIMATED = 3;
/** With less than this on the clock, an animation costs more than it tells. */
const HURRY_MS = 15000;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const wantsMotion = () => !reducedMotion.matches;

/** @param {Match} before @param {Match} after */
function hasGoneBack(before, after) {
  if (after.ply < before.ply) return true;
  if (isOver(before)) return after.finished_at !== before.finished_at;
  return before.status === "active" && after.status === "waiting";
}

export class Stage {
  /** @type {string[]} */
  moves = [];
  /** The ply being reviewed, or null to follow the match. @type {number | null} */
  reviewed = null;
  /** @type {Map<number, Position>} */
  #positions = new Map();
  /** @type {Map<string, Promise<any>>} */
  #previews = new Map();
  #drawn = "";
  #sending = false;
  #running = false;
  #behind = false;
  #signal;
  #doubtsMoves = false;
  #onShown;
  #onUndone;

  /**
   * `onUndone` is called when a restored backup has taken back something that was shown. The stage
   * is of no use after that.
   * @param {Match} match @param {AbortSignal} signal
   * @param {{onShown: () => void, onUndone: () => void}} listeners
   */
  constructor(match, signal, { onShown, onUndone }) {
    this.match = match;
    /** @type {Position} */
    this.shown = match;
    this.#signal = signal;
    this.#onShown = onShown;
    this.#onUndone = onUndone;
    this.drawing = drawingOf(match.game);
    this.prompt = h("p", { class: "prompt", "aria-live": "polite" });
    this.story = h("p", { class: "story", "aria-live": "polite" });
    this.earlier = h("p", "earlier");
    this.board = this.drawing.createBoard({
      play: (move) => void this.#play(move),
      preview: (move) => this.#preview(move),
      prompt: (text) => update(this.prompt, this.#sending ? t("match.sending") : text),
    });
    this.board.show(match, []);
  }

  /** Whether the board has caught up with the match. */
  get settled() {
    return this.reviewed !== null || this.shown.ply === this.match.ply;
  }

  /** @param {Match} match */
  receive(match) {
    if (hasGoneBack(this.match, match)) return this.#onUndone();
    if (match.ply !== this.match.ply) this.#sending = false;
    this.match = match;
    this.#positions.set(match.ply, match);
    if (match.last_move && this.moves.length === match.ply - 1) this.moves.push(match.last_move);
    void this.#catchUp();
  }

  /** While the connection was lost, the match may have gone back and then on by other moves. */
  checkMoves() {
    if (!this.moves.length) return;
    this.#doubtsMoves = true;
    void this.#catchUp();
  }

  dropSuggestion() {
    this.#drawn = "";
    void this.#catchUp();
  }

  /** @param {number} ply */
  review(ply) {
    this.reviewed = Math.max(0, Math.min(this.match.ply, ply));
    void this.#catchUp();
  }

  /** The body for asking the server about the position after `ply` moves. @param {number} ply */
  history(ply) {
    return { options: this.match.options, moves: this.moves.slice(0, ply) };
  }

  /** @param {string} path @param {Record<string, unknown>} [query] */
  #read(path, query) {
    return persist(
      (failures) => get(`/matches/${this.match.id}${path}`, query, hurriedMs(failures)),
      this.#signal,
    );
  }

  /** @param {number} ply @returns {Promise<Position>} */
  async #positionAt(ply) {
    const position = this.#positions.get(ply) ?? (await this.#read("", { ply }));
    this.#positions.set(ply, position);
    return position;
  }

  async #catchUp() {
    this.#behind = true;
    if (this.#running) return;
    this.#running = true;
    try {
      while (this.#behind && !this.#signal.aborted) {
        this.#behind = false;
        await this.#step();
      }
    } catch (error) {
      // The screen says so itself when the match is gone.
      if (!this.#signal.aborted && !isNotFound(error)) complain(error);
    }
    this.#running = false;
  }

  get #mayAnimate() {
    const { clock, you, status } = this.match;
    const hurried = clock && you && status === "active" && clock[`${you}_ms`] < HURRY_MS;
    return wantsMotion() && !document.hidden && !hurried;
  }

  async #step() {
    if (this.moves.length < this.match.ply || this.#doubtsMoves) {
      this.#doubtsMoves = false;
      const known = [...this.moves];
      /** @type {import('../core/types.js').Schemas['MoveList']} */
      const list = await this.#read("/moves");
      this.moves = list.items.map((item) => item.move);
      if (this.#signal.aborted) return;
      if (!beginsWith(this.moves, known)) return this.#onUndone();
    }
    const goal = this.reviewed ?? this.match.ply;
    const gap = goal - this.shown.ply;
    const stepwise = gap > 0 && gap <= (this.reviewed === null ? MOST_MOVES_ANIMATED : 1);
    const ply = stepwise ? this.shown.ply + 1 : goal;
    const position = await this.#positionAt(ply);
    const before = ply > 0 && (await this.#positionAt(ply - 1));
    // A quick reply must leave time to read what the move before it did.
    if (gap) update(this.earlier, stepwise && this.reviewed === null && this.story.textContent);
    update(this.story, before && this.drawing.narrate(before, position));
    if (before && stepwise && this.#mayAnimate) {
      this.#draw([]);
      await this.board.animate(before, position);
    }
    if (gap) this.#previews.clear();
    this.shown = position;
    this.#behind ||= ply !== goal;
    const playable = ply === this.match.ply && isMyTurn(this.match) && !this.#sending;
    this.#draw(playable ? this.match.legal_moves : []);
    this.#onShown();
  }

  /**
   * Leaves a half-chosen move alone when only a clock or an offer has changed.
   * @param {string[]} legalMoves
   */
  #draw(legalMoves) {
    const key = `${this.shown.ply} ${legalMoves.length} ${this.#sending}`;
    const landing = this.#drawn === `${this.shown.ply} 0 true` && !this.settled;
    if (key !== this.#drawn && !landing) this.board.show(this.shown, legalMoves);
    if (landing) update(this.prompt);
    this.#drawn = key;
  }

  /** @param {string} move */
  #preview(move) {
    const { options, moves } = this.history(this.shown.ply);
    const answer =
      this.#previews.get(move) ?? replay(this.match.game, { options, moves: [...moves, move] });
    this.#previews.set(move, answer);
    answer.catch(() => this.#previews.delete(move));
    return answer;
  }

  /** With its `ply`, a move can be sent again until it is answered. @param {string} move */
  async #play(move) {
    const { id, ply } = this.match;
    this.#sending = true;
    this.#draw([]);
    try {
      const body = { move, ply };
      const send = (/** @type {number} */ failures) =>
        request("POST", `/matches/${id}/moves`, { body, timeoutMs: hurriedMs(failures) });
      publish(await persist(send, this.#signal));
    } catch (error) {
      if (this.#signal.aborted) return;
      if (error instanceof ApiError && error.problem.match) publish(error.problem.match);
      complain(error);
    }
    if (this.match.ply === ply) this.#sending = false;
    void this.#catchUp();
  }
}
