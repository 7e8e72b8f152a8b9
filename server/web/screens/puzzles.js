// Puzzles: the day's, a run that gets harder until the first wrong move, and any one by its id.
import { get, hurriedMs, isNotFound, requestAsAnyone } from "../core/api.js";
import { button, link, section, shareBox } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { language, nameOf, t } from "../core/i18n.js";
import { moverOf } from "../core/matches.js";
import { confirm } from "../core/messages.js";
import { address, notFound } from "../core/router.js";
import { session } from "../core/session.js";
import { drawingOf, gameIn } from "../games/index.js";
import { createExercise, hasEnded } from "../match/exercise.js";
import { gameTabs } from "./game_tabs.js";
import { daysInARow, isOpen, progressAt } from "./puzzle_progress.js";

/** @import { Schemas } from '../core/types.js' */
/** @import { Attempt } from '../match/exercise.js' */
/** @import { Progress } from './puzzle_progress.js' */
/** @typedef {Schemas['Puzzle']} Puzzle */

/** A run asks for a win in two moves at first, and for one move more after each so many puzzles. */
const PUZZLES_A_LEVEL = 3;
const FIRST_PLIES = 3;
const MOST_PLIES = 9;

/** @param {number} streak */
const pliesAt = (streak) =>
  Math.min(MOST_PLIES, FIRST_PLIES + 2 * Math.floor(streak / PUZZLES_A_LEVEL));

/** @param {string} id */
const pathOf = (id) => `/puzzles/${encodeURIComponent(id)}`;

/** @param {string} game @param {string} detail An id, or `run`. */
const puzzleAddress = (game, detail) => `${address("puzzles", game)}/${encodeURIComponent(detail)}`;

/** @param {Puzzle} puzzle @param {Attempt} attempt @param {Progress} progress */
function remarkOn({ id, game, moves, plies }, { phase, played }, { daily, days, run }) {
  const side = moverOf(moves.length + 1).toUpperCase();
  const count = Math.ceil((plies - played.length) / 2);
  const runEnded = run?.id === id && run.isOver && t("puzzle.run_ended", { count: run.streak });
  if (phase === "asking") return t(played.length ? "puzzle.go_on" : "puzzle.task", { side, count });
  if (phase === "shown")
    return t("puzzle.solution", { moves: played.map(drawingOf(game).spell).join(", ") });
  if (phase === "wrong") return [t("puzzle.wrong"), runEnded].filter(Boolean).join(" ");
  if (run?.id === id) return runEnded || t("puzzle.streak_now", { count: run.streak });
  if (daily?.id === id && days) return t("puzzle.days_now", { count: days.count });
  return t("puzzle.won", { side });
}

/** What one would lose by seeing the solution, if anything.
 * @param {string} id @param {Progress} progress */
function stakeIn(id, progress) {
  const { daily, run } = progress;
  if (run?.id === id && !run.isOver && run.streak > 0) return t("puzzle.reveal.run");
  return daily?.id === id && daysInARow(progress, daily.day) > 0 && t("puzzle.reveal.days");
}

/** The server's days are UTC's, and this is the visitor's time of day. */
const dayBeginsAt = () =>
  new Date(new Date().setUTCHours(24, 0, 0, 0)).toLocaleTimeString(language, {
    timeStyle: "short",
  });

/** @param {Record<string, number>} figures By the keys of their texts. */
const figureList = (figures) =>
  h(
    "dl",
    "figures",
    Object.entries(figures).map(([key, value]) =>
      h("div", "", h("dt", "", t(key)), h("dd", "", value)),
    ),
  );

/** @param {string} game @param {string} detail @param {Progress} progress */
function progressCards(game, detail, progress) {
  const { daily, run, best = 0 } = progress;
  const streak = run && !run.isOver ? run.streak : 0;
  const state = daily && !isOpen(daily) ? daily.attempt?.phase : "open";
  const toDaily = link(t("puzzle.to_daily"), address("puzzles", game), "button");
  const toRun = link(
    t(streak ? "puzzle.resume" : "puzzle.start"),
    puzzleAddress(game, "run"),
    "button",
  );
  const dailyCard = section(
    t("puzzle.daily"),
    h("p", "", t(`puzzle.daily.${state}`, { time: dayBeginsAt() })),
    h(
      "div",
      "row",
      figureList({ "puzzle.days": daily ? daysInARow(progress, daily.day) : 0 }),
      detail && toDaily,
    ),
  );
  const runCard = section(
    t("puzzle.run"),
    h("p", "", t("puzzle.run.help")),
    h(
      "div",
      "row",
      figureList({ "puzzle.streak": streak, "puzzle.best": best }),
      detail !== "run" && toRun,
    ),
  );
  return detail === "run" ? [runCard, dailyCard] : [dailyCard, runCard];
}

/** @type {import('../core/types.js').Screen} */
export async function puzzlesScreen(argument, signal, { detail }) {
  const game = gameIn(argument);
  const progress = progressAt(game);
  const isRun = detail === "run";
  const cards = h("div", "stack");
  const share = h("div");
  const player = session();
  const keptFor = player ? t("puzzle.kept_for", { name: nameOf(player.name) }) : t("puzzle.kept");
  const more = h("div", "card stack", gameTabs("puzzles", game), share, h("small", "", keptFor));
  const title = t(isRun ? "puzzle.run" : detail ? "puzzle.one" : "puzzle.daily");
  const exercise = createExercise(game, title, signal, [cards, more]);
  const drawCards = () => update(cards, progressCards(game, detail, progress.read()));

  /** The puzzle that the run has come to: the next one, if the last is done with.
   * @returns {Promise<Puzzle>} */
  async function puzzleOfRun() {
    const { run, lastShown } = progress.read();
    if (run && isOpen(run) && !run.isOver) {
      // One that the site no longer has is replaced, at no cost.
      const puzzle = await get(pathOf(run.id)).catch((error) =>
        isNotFound(error) ? null : Promise.reject(error),
      );
      if (puzzle) return puzzle;
    }
    const streak = run && !run.isOver ? run.streak : 0;
    const plies = pliesAt(streak);
    const puzzle = await get("/puzzles/next", { game, plies, after: lastShown?.[plies] });
    signal.throwIfAborted();
    // Another tab has gone on meanwhile.
    if (progress.read().run?.id !== run?.id) return puzzleOfRun();
    progress.beginRunPuzzle(puzzle.id, plies, streak);
    return puzzle;
  }

  /** @param {Attempt} attempt */
  function onward(attempt) {
    const { run } = progress.read();
    const kind = hasEnded(attempt) ? "primary" : "";
    if (!isRun)
      return (
        hasEnded(attempt) && link(t("puzzle.more"), puzzleAddress(game, "run"), "button primary")
      );
    if (!hasEnded(attempt) && !run?.isOver) return null;
    const next = async () => show(await puzzleOfRun());
    return button(t(run?.isOver ? "puzzle.new_run" : "puzzle.next"), next, kind);
  }

  /** @param {Puzzle} puzzle */
  function show(puzzle) {
    const { id, options, moves } = puzzle;
    const { daily, run } = progress.read();
    let failures = 0;
    update(share, shareBox(puzzleAddress(game, id)));
    return exercise.begin({
      line: { game, options, moves },
      attempt: [run, daily].find((kept) => kept?.id === id)?.attempt,
      judge(played) {
        const body = { moves: played.filter((_, index) => index % 2 === 0) };
        return requestAsAnyone("POST", `${pathOf(id)}/attempts`, {
          body,
          timeoutMs: hurriedMs(failures++),
        });
      },
      async solution() {
        const stake = stakeIn(id, progress.read());
        if (stake) await confirm(t("exercise.reveal"), stake);
        return (await get(`${pathOf(id)}/solution`)).moves;
      },
      onChange(attempt) {
        progress.note(id, attempt);
        drawCards();
      },
      remark: (attempt) => remarkOn(puzzle, attempt, progress.read()),
      onward,
    });
  }

  const [daily, other] = await Promise.all([
    get("/puzzles/daily", { game }),
    isRun ? puzzleOfRun() : detail && get(pathOf(detail)),
  ]);
  if (other && other.game !== game) throw notFound();
  signal.throwIfAborted();
  progress.beginDay(daily.id, daily.day);
  await show(other || daily);
  addEventListener("storage", drawCards, { signal });
  return exercise.element;
}
