// The engine gives no advice on a match that counts: a rated one, or a tournament's. Nor
// does the computer play on from one of its positions, which would come to the same.
//
// The server decides that, and answers `in_play`. This file foresees the usual refusals from the
// player's own matches, so that no button offers what would be refused, and advice that is on the
// screen goes when such a match begins. The server knows more, such as mirror images, so what it
// has refused is remembered too, until the match that was in the way changes.
import { ApiError, get, replay } from "../core/api.js";
import { link } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { post } from "../core/identity.js";
import { beginsWith, isHosted, myMatchChanges, myMatches, publish } from "../core/matches.js";
import { address } from "../core/router.js";

/** @import { Line, Match, Schemas } from '../core/types.js' */

const ADVICE_MS = 400;
/** A slower match may last for weeks, so it rules out only the lines through its position. */
const SLOW_MOVE_MS = 3600000;
/** So many games begin alike that a match rules out only analysis until it is past this ply. */
const EARLY_PLIES = 4;

/** @param {Match} match */
const isQuick = ({ clock }) =>
  clock !== null && Math.max(clock.per_move_ms ?? 0, clock.increment_ms ?? 0) < SLOW_MOVE_MS;

/** @param {string} game */
const matchesThatCount = (game) =>
  [...myMatches.values()].filter(
    (match) =>
      match.game === game &&
      match.status === "active" &&
      (match.rated || match.tournament) &&
      !isHosted(match),
  );

/** @param {Line} line @param {Match} match */
async function passesThrough({ game, options, moves }, { ply, last_move, state }) {
  // This spares a request for nearly every line.
  if (ply > 0 && moves[ply - 1] !== last_move) return false;
  const position = await replay(game, { options, moves: moves.slice(0, ply) }).catch(() => null);
  return JSON.stringify(position?.state) === JSON.stringify(state);
}

/** The moves of each of the player's matches, as last read. @type {Map<string, string[]>} */
const ownMoves = new Map();

/** Whether the line ends in a position that the match has left behind.
 * @param {Line} line @param {Match} match */
async function endsOnTheWay({ options, moves }, { id, ply, options: ownOptions }) {
  if (moves.length <= EARLY_PLIES || moves.length >= ply) return false;
  if (JSON.stringify(options) !== JSON.stringify(ownOptions)) return false;
  if (ownMoves.get(id)?.length !== ply) {
    /** @type {Schemas['MoveList'] | null} */
    const list = await get(`/matches/${id}/moves`).catch(() => null);
    ownMoves.set(id, list?.items.map(({ move }) => move) ?? []);
  }
  return beginsWith(ownMoves.get(id) ?? [], moves);
}

/** Knows whether the engine may be asked about the line that a screen shows. */
export class Adviser {
  /** The player's match that rules it out. @type {Match | undefined} */
  obstacle;
  /** @type {Line | null} */
  #line = null;
  /** The match that the server named, as it then was, by line. @type {Map<string, Match>} */
  #refusals = new Map();
  /** What `obstacle` was last worked out from. */
  #grounds = "";
  #kind;
  #onChange;

  /** @param {'analysis' | 'review' | 'opening'} kind The last is for a match against the computer.
   * @param {AbortSignal} signal @param {() => void} onChange */
  constructor(kind, signal, onChange) {
    this.#kind = kind;
    this.#onChange = () => signal.aborted || onChange();
    myMatchChanges.listen(() => void this.#reconsider(), signal);
  }

  /** @param {Line | null} line */
  consider(line) {
    this.#line = line;
    return this.#reconsider();
  }

  /** Says why there is no advice, and leads back to that match. */
  notice() {
    if (!this.obstacle) return null;
    const partly = this.#kind === "opening" ? "advice.opening" : "advice.same_position";
    const text = t(this.#rulesOutAll(this.obstacle) ? "advice.in_play" : partly);
    const back = link(t("advice.back"), address("match", this.obstacle.id));
    return h("p", { class: "no-advice", role: "note" }, text, " ", back);
  }

  /**
   * Gives nothing if a match is in the way, or has come to be while the answer was awaited.
   * @template Answer @param {() => Promise<Answer>} request About the line that is considered.
   */
  async ask(request) {
    const key = JSON.stringify(this.#line);
    try {
      const answer = await request();
      return this.obstacle ? undefined : answer;
    } catch (error) {
      if (!(error instanceof ApiError) || error.code !== "in_play") throw error;
      this.#refusals.set(key, error.problem.match);
      publish(error.problem.match);
      await this.#reconsider();
      return undefined;
    }
  }

  /** The engine's choice, unless the game is over. */
  async bestMove() {
    return (await this.candidates())?.[0];
  }

  /** Every legal move, the best first. @param {number} [ply] Of an earlier position in the line.
   * @returns {Promise<Schemas['Candidate'][] | undefined>} */
  async candidates(ply) {
    if (!this.#line) return undefined;
    const { game, options, moves } = this.#line;
    const body = { options, moves: moves.slice(0, ply), time_ms: ADVICE_MS };
    return (await this.ask(() => post(`/games/${game}/analysis`, body)))?.candidates;
  }

  /** @param {Match} match */
  #rulesOutAll(match) {
    return this.#kind === "analysis" && isQuick(match);
  }

  /** @param {Line} line @param {Match[]} own */
  async #firstPassedThrough(line, own) {
    for (const match of own) {
      if (this.#kind !== "analysis" && match.ply <= EARLY_PLIES) continue;
      if (await passesThrough(line, match)) return match;
      if (this.#kind === "opening" && (await endsOnTheWay(line, match))) return match;
    }
    return undefined;
  }

  async #reconsider() {
    const line = this.#line;
    const own = line ? matchesThatCount(line.game) : [];
    const refusal = this.#refusals.get(JSON.stringify(line));
    const grounds = JSON.stringify([line, refusal?.version, own.map(({ id, ply }) => [id, ply])]);
    if (grounds === this.#grounds) return;
    this.#grounds = grounds;
    let found =
      own.find((match) => this.#rulesOutAll(match)) ??
      own.find(({ id, ply }) => id === refusal?.id && ply === refusal.ply);
    if (!found && line) found = await this.#firstPassedThrough(line, own);
    if (grounds !== this.#grounds || found?.id === this.obstacle?.id) return;
    this.obstacle = found;
    this.#onChange();
  }
}
