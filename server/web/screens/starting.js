// The ways into a match, and the settings that the forms share.
import { h } from "../core/dom.js";
import { checkbox, labelsOf, radios, select, when } from "../core/forms.js";
import { clockName, t } from "../core/i18n.js";
import { create } from "../core/identity.js";
import { publish } from "../core/matches.js";
import { go } from "../core/router.js";
import { recall, remember } from "../core/storage.js";
import { GAMES } from "../games/index.js";
import { ruleFields, rulesChosen } from "../games/option_fields.js";
import { asInvitation } from "../match/invitations.js";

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
  "3d": { per_move_ms: 3 * 86400000 },
  "7d": { per_move_ms: 7 * 86400000 },
};

export const LEVELS = ["1", "2", "3", "4", "5", "6", "7", "8"];

/** @returns {string} */
export const usualLevel = () => recall("level") ?? "2";

/** @param {object} settings */
export async function startMatch(settings) {
  go("match", publish(await create("/matches", settings)).id);
}

/** The one way to invite anybody, by name or by link.
 * @param {Parameters<typeof asInvitation>[0]} settings */
export const invite = (settings) => startMatch(asInvitation(settings));

/** @param {object} settings */
export async function seekMatch(settings) {
  const { id } = publish(await create("/matchmaking", settings));
  // The match itself does not say that it came from matchmaking.
  remember("seeking", id);
  go("match", id);
}

/** @param {string} game */
function tournamentOptions(game) {
  const { menus, variant } = ruleFields(game, {});
  const help = h("small", "", t("variant.help"));
  const fold = variant && h("details", "", h("summary", "", t("variant.title")), variant, help);
  return menus.length || fold ? when("game", [game], menus, fold) : [];
}

/** @param {string} [chosen] */
export const gameField = (chosen) =>
  radios(t("form.game"), "game", labelsOf("game", GAMES), chosen);

/** For a tournament, where a layout comes only with its openings. */
export const gameFields = () => [gameField(), ...GAMES.flatMap(tournamentOptions)];

/** @param {boolean} required @param {string} [chosen] */
export function clockField(required, chosen = required ? "5+3" : "none") {
  const clocks = Object.entries(CLOCKS).filter(([key]) =>
    required ? key !== "none" : !(key in PROGRAM_CLOCKS),
  );
  /** @type {[string, string][]} */
  const labels = clocks.map(([key, clock]) => [key, clockName(clock)]);
  return select(t("form.clock"), "clock", labels, chosen);
}

export const ratedField = () => checkbox(t("form.rated"), "rated");

/** @param {string} key Of the menu of clocks. */
export const clockIn = (key) => CLOCKS[key] ?? null;

/** The menu's key for a match's clock, if it has one. @param {ClockControl | null} clock */
export function clockKey(clock) {
  const name = clockName(clock && { ...clock, first_move_extra_ms: 0 });
  return Object.keys(CLOCKS).find((key) => clockName(CLOCKS[key]) === name);
}

/** @param {Record<string, string>} values Of a tournament's fields. */
export const settingsIn = (values) => ({
  game: values.game,
  options: rulesChosen(values.game, values),
  clock: clockIn(values.clock),
  rated: "rated" in values,
});
