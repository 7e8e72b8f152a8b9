// Puzzles: the day's, a run that gets harder until the first wrong move, and any one by its id.
import { get, hurriedMs, isNotFound, requestAsAnyone } from "../core/api.js";
import { button, link, section, shareBox } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { language, nameOf, t } from "../core/i18n.js";
import { moverOf } from "../core/matches.js";
import { confirm } from "../core/messages.js";
import { address, notFound, redraw } from "../core/router.js";
import { session } from "../core/session.js";
import { msUntil } from "../core/time.js";
import { drawingOf, gameIn } from "../games/index.js";
import { createExercise, hasEnded } from "../match/exercise.js";
import { gameTabs } from "./game_tabs.js";
import { DAY_MS, daysInARow, isOpen, progressAt, streakIn } from "./puzzle_progress.js";

/** @import { Child } from '../core/dom.js' */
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
  if (phase === "wrong") {
    // Only one first move wins at all, whereas a later move may merely be too slow.
    const total = Math.ceil(plies / 2);
    const fault = t(played.length === 1 ? "puzzle.wrong" : "puzzle.too_slow", { count: total });
    return runEnded ? `${fault} ${runEnded}` : fault;
  }
  if (run?.id === id) return runEnded || t("puzzle.streak_now", { count: run.streak });
  if (daily?.id === id && days) return t("puzzle.days_now", { count: days.count });
  return t("puzzle.won", { side });
}

/** What one would lose by seeing the solution, if anything.
 * @param {string} id @param {Progress} progress */
function stakeIn(id, progress) {
  const { daily, run } = progress;
  if (run?.id === id && streakIn(progress) > 0) return t("puzzle.reveal.run");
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

/** @param {Progress} progress @param {string} today @param {Child} way To that screen, from another. */
function dailyCard(progress, today, way) {
  const { daily } = progress;
  const state = daily && !isOpen(daily) ? daily.attempt?.phase : "open";
  const standing = h("p", "", t(`puzzle.daily.${state}`, { time: dayBeginsAt() }));
  const figures = figureList({ "puzzle.days": daysInARow(progress, today) });
  return section(t("puzzle.daily"), standing, h("div", "row", figures, way));
}

/** @param {Progress} progress @param {Child} way */
function runCard(progress, way) {
  const figures = figureList({
    "puzzle.streak": streakIn(progress),
    "puzzle.best": progress.best ?? 0,
  });
  return section(t("puzzle.run"), h("p", "", t("puzzle.run.help")), h("div", "row", figures, way));
}

/** @type {import('../core/types.js').Screen} */
export async function puzzlesScreen(argument, signal, { detail }) {
  const game = gameIn(argument);
  const progress = progressAt(game);
  const isRun = detail === "run";
  const runAddress = puzzleAddress(game, "run");
  const cards = h("div", "stack");
  const share = h("div");
  const player = session();
  const keptFor = player ? t("puzzle.kept_for", { name: nameOf(player.name) }) : t("puzzle.kept");
  const more = h("div", "card stack", share, h("small", "", keptFor));
  const title = t(isRun ? "puzzle.run" : detail ? "puzzle.one" : "puzzle.daily");
  const exercise = createExercise(game, title, signal, [gameTabs("puzzles", game), cards, more]);
  /** The server's day, once it has said. */
  let today = "";

  function drawCards() {
    const kept = progress.read();
    const toDaily = link(t("puzzle.to_daily"), address("puzzles", game), "button");
    const toRun = link(t(streakIn(kept) ? "puzzle.resume" : "puzzle.start"), runAddress, "button");
    const both = [
      today && dailyCard(kept, today, detail && toDaily),
      runCard(kept, !isRun && toRun),
    ];
    update(cards, isRun ? both.reverse() : both);
  }

  /** @returns {Promise<Puzzle>} */
  async function puzzleOfDay() {
    const puzzle = await get("/puzzles/daily", { game });
    signal.throwIfAborted();
    today = puzzle.day;
    progress.beginDay(puzzle.id, today);
    drawCards();
    return puzzle;
  }

  /** @returns {Promise<Puzzle>} */
  async function puzzleInAddress() {
    // It may be the day's, and then counts as that.
    const [puzzle] = await Promise.all([get(pathOf(detail)), puzzleOfDay().catch(() => null)]);
    if (puzzle.game !== game) throw notFound();
    return puzzle;
  }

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
    const streak = streakIn({ run });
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
    if (!isRun) return hasEnded(attempt) && link(t("puzzle.more"), runAddress, "button primary");
    if (!hasEnded(attempt) && !run?.isOver) return null;
    const next = async () => show(await puzzleOfRun());
    return button(t(run?.isOver ? "puzzle.new_run" : "puzzle.next"), next, kind);
  }

  /** @param {Puzzle} puzzle */
  function show(puzzle) {
    const { id, options, moves } = puzzle;
    const { daily, run } = progress.read();
    update(share, shareBox(puzzleAddress(game, id)));
    return exercise.begin({
      line: { game, options, moves },
      label: isRun ? t("puzzle.number", { number: (run?.streak ?? 0) + 1 }) : "",
      attempt: (isRun ? [run] : [daily, run]).find((kept) => kept?.id === id)?.attempt,
      judge(played, failures) {
        const body = { moves: played.filter((_, index) => index % 2 === 0) };
        return requestAsAnyone("POST", `${pathOf(id)}/attempts`, {
          body,
          timeoutMs: hurriedMs(failures),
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

  // A run does not wait to say how one stands with the day's puzzle.
  if (isRun) puzzleOfDay().catch(() => undefined);
  await show(await (isRun ? puzzleOfRun() : detail ? puzzleInAddress() : puzzleOfDay()));
  addEventListener("storage", drawCards, { signal });
  // A phone keeps its tabs for days.
  const isYesterdays = () => !detail && !document.hidden && msUntil(today) + DAY_MS <= 0;
  document.addEventListener("visibilitychange", () => isYesterdays() && redraw(), { signal });
  return exercise.element;
}
