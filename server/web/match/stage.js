// The board of one match. The player's clock may be running, so the newest position is drawn, and
// takes a move, as soon as it arrives. Whatever else is wanted, such as the list of moves or the
// position before, is read afterwards.
import { ApiError, get, hurriedMs, isNotFound, persist, replay, request } from "../core/api.js";
import { urgently } from "../core/connections.js";
import { h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import {
  beginsWith,
  isMyTurn,
  isOver,
  isShortOfTime,
  moverOf,
  publish,
  readMatch,
} from "../core/matches.js";
import { complain } from "../core/messages.js";
import { drawingOf } from "../games/index.js";

/** @import { Match, Position } from '../core/types.js' */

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
  /** @type {Promise<void> | null} */
  #reading = null;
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

  get #goal() {
    return this.reviewed ?? this.match.ply;
  }

  get #lacksMoves() {
    return this.moves.length < this.match.ply;
  }

  /** Of the position to show, and of the one that its sentence starts from. */
  get #lackingPlies() {
    return [this.#goal, this.#goal - 1].filter((ply) => ply >= 0 && !this.#positions.has(ply));
  }

  /** Whether the position that is wanted is shown, and the moves are all known. */
  get settled() {
    return this.shown.ply === this.#goal && !this.#lacksMoves && !this.#lackingPlies.length;
  }

  /** @param {Match} match */
  receive(match) {
    if (hasGoneBack(this.match, match)) return this.#onUndone();
    if (match.ply !== this.match.ply) this.#sending = false;
    this.match = match;
    this.#positions.set(match.ply, match);
    if (match.last_move && this.moves.length === match.ply - 1) this.moves.push(match.last_move);
    this.#refresh();
  }

  /** While the connection was lost, the match may have gone back and then on by other moves. */
  checkMoves() {
    if (!this.moves.length) return;
    this.#doubtsMoves = true;
    this.#refresh();
  }

  dropSuggestion() {
    this.#drawn = "";
    this.#refresh();
  }

  /** @param {number} ply */
  review(ply) {
    this.reviewed = Math.max(0, Math.min(this.match.ply, ply));
    this.#refresh();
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

  #refresh() {
    // Later, since drawing may be what has led here.
    queueMicrotask(() => {
      if (this.#signal.aborted) return;
      this.#drawPosition();
      this.#onShown();
      if (this.#doubtsMoves || !this.settled) this.#reading ??= this.#readWhatLacks();
    });
  }

  async #readWhatLacks() {
    const readings = this.#lackingPlies.map(async (ply) => {
      this.#positions.set(ply, await this.#read("", { ply }));
    });
    if (this.#doubtsMoves || this.#lacksMoves) readings.push(this.#readMoves());
    try {
      await Promise.all(readings);
      this.#refresh();
    } catch (error) {
      // The screen says so itself when the match is gone.
      if (!this.#signal.aborted && !isNotFound(error)) complain(error);
    }
    this.#reading = null;
  }

  async #readMoves() {
    this.#doubtsMoves = false;
    const known = [...this.moves];
    /** @type {import('../core/types.js').Schemas['MoveList']} */
    const list = await this.#read("/moves");
    const moves = list.items.map((item) => item.move);
    if (this.#signal.aborted) return;
    if (!beginsWith(moves, known)) return this.#onUndone();
    // Some may have been played since.
    if (!beginsWith(this.moves, moves)) this.moves = moves;
    // A list that is too short tells of a restored site, which a reading of the match will confirm.
    if (this.#lacksMoves) await readMatch(this.match.id);
  }

  #drawPosition() {
    const isLive = this.reviewed === null;
    if (!isLive && this.#lackingPlies.length) return;
    const position = this.#positions.get(this.#goal) ?? this.match;
    const before = this.#positions.get(position.ply - 1);
    const gap = position.ply - this.shown.ply;
    if (gap) {
      // A quick reply must leave time to read what the move before it did.
      update(this.earlier, gap === 1 && isLive && this.story.textContent);
      this.#previews.clear();
    }
    update(this.story, before && this.drawing.narrate(before, position));
    this.shown = position;
    this.#drawBoard(gap === 1 && before);
  }

  /**
   * Leaves a half-chosen move alone when only a clock or an offer has changed.
   * @param {Position | false} [from] To animate the move from.
   */
  #drawBoard(from) {
    const { match, shown } = this;
    const isPlayable = shown.ply === match.ply && isMyTurn(match) && !this.#sending;
    const key = `${shown.ply} ${isPlayable} ${this.#sending}`;
    if (key === this.#drawn) return;
    this.#drawn = key;
    const isBrisk = isPlayable && isShortOfTime(match, moverOf(match.ply + 1));
    this.board.show(shown, isPlayable ? match.legal_moves : [], { from, isBrisk });
  }

  /** @param {string} move */
  async #preview(move) {
    const { ply } = this.shown;
    while (this.#lacksMoves && this.#reading) await this.#reading;
    const { options, moves } = this.history(ply);
    const key = `${ply} ${move}`;
    const answer =
      this.#previews.get(key) ?? replay(this.match.game, { options, moves: [...moves, move] });
    this.#previews.set(key, answer);
    answer.catch(() => this.#previews.delete(key));
    return answer;
  }

  /** With its `ply`, a move can be sent again until it is answered. @param {string} move */
  async #play(move) {
    const { id, ply } = this.match;
    this.#sending = true;
    this.#drawBoard();
    try {
      const body = { move, ply };
      const send = (/** @type {number} */ failures) =>
        request("POST", `/matches/${id}/moves`, { body, timeoutMs: hurriedMs(failures) });
      const sendUrgently = (/** @type {number} */ failures) =>
        failures ? send(failures) : urgently(() => send(0));
      publish(await persist(sendUrgently, this.#signal));
    } catch (error) {
      if (this.#signal.aborted) return;
      if (error instanceof ApiError && error.problem.match) publish(error.problem.match);
      complain(error);
    }
    if (this.match.ply === ply) this.#sending = false;
    this.#refresh();
  }
}
