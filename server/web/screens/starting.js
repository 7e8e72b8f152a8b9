// The ways into a match, and the settings that the forms share.
import { h } from "../core/dom.js";
import { checkbox, radios, select, when } from "../core/forms.js";
import { clockName, t } from "../core/i18n.js";
import { create } from "../core/identity.js";
import { publish } from "../core/matches.js";
import { go } from "../core/router.js";
import { recall, remember } from "../core/storage.js";
import { drawingOf, GAMES } from "../games/index.js";

/** @import { ClockControl } from '../core/types.js' */

/** The first suits CodinGame's programs. Both give an interpreter the time to start.
 * @type {Record<string, ClockControl>} */
export const PROGRAM_CLOCKS = {
  programs: { per_move_ms: 150, first_move_extra_ms: 2000 },
  slow_programs: { per_move_ms: 1000, first_move_extra_ms: 5000 },
};

/** @type {Record<string, ClockControl | null>} */
const CLOCKS = {
  none: null,
  "1+1": { initial_ms: 60000, increment_ms: 1000 },
  "3+2": { initial_ms: 180000, increment_ms: 2000 },
  "5+3": { initial_ms: 300000, increment_ms: 3000 },
  "10+5": { initial_ms: 600000, increment_ms: 5000 },
  ...PROGRAM_CLOCKS,
  "1s": { per_move_ms: 1000 },
  "10s": { per_move_ms: 10000 },
  "30s": { per_move_ms: 30000 },
  "1d": { per_move_ms: 86400000 },
};

export const LEVELS = ["1", "2", "3", "4", "5", "6", "7", "8"];

/** @returns {string} */
export const usualLevel = () => recall("level") ?? "2";

/** @param {object} settings */
export async function startMatch(settings) {
  go("match", publish(await create("/matches", settings)).id);
}

/** @param {object} settings */
export async function seekMatch(settings) {
  const { id } = publish(await create("/matchmaking", settings));
  // The match itself does not say that it came from matchmaking.
  remember("seeking", id);
  go("match", id);
}

/** @param {string} name A game's option. @param {string[]} values @param {string} [chosen] */
export function choiceField(name, values, chosen) {
  /** @type {[string, string][]} */
  const labels = values.map((value) => [value, t(`option.${name}.${value}`)]);
  return select(t(`option.${name}`), name, labels, chosen);
}

/** @param {string} game */
function optionFields(game) {
  const { choices, variants } = drawingOf(game);
  const menus = Object.entries(choices).map(([name, values]) => choiceField(name, values));
  const help = h("small", "", t("variant.help"));
  const summary = h("summary", "", t("variant.title"));
  const variant = variants && h("details", "", summary, variants.fields({}), help);
  return menus.length || variant ? when("game", [game], menus, variant) : [];
}

/** @param {string} [chosen] */
export function gameFields(chosen) {
  /** @type {[string, string][]} */
  const games = GAMES.map((game) => [game, t(`game.${game}`)]);
  return [radios(t("form.game"), "game", games, chosen), ...GAMES.flatMap(optionFields)];
}

/** @param {boolean} required */
export function clockField(required) {
  const clocks = Object.entries(CLOCKS).filter(([key]) =>
    required ? key !== "none" : !(key in PROGRAM_CLOCKS),
  );
  /** @type {[string, string][]} */
  const labels = clocks.map(([key, clock]) => [key, clockName(clock)]);
  return select(t("form.clock"), "clock", labels, required ? "5+3" : "none");
}

export const ratedField = () => checkbox(t("form.rated"), "rated");

/** @param {Record<string, string>} values Of the fields above. */
export function settingsIn(values) {
  const { choices, variants } = drawingOf(values.game);
  const chosen = Object.keys(choices).map((name) => [name, values[name]]);
  return {
    game: values.game,
    options: { ...Object.fromEntries(chosen), ...variants?.read(values) },
    clock: CLOCKS[values.clock] ?? null,
    rated: "rated" in values,
  };
}
