// Whom to play, on which side and by which clock: the fields that the form for a new match and
// "Play on from here" share.
import { checkbox, input, labelsOf, namesIn, radios, select, when } from "../core/forms.js";
import { t, typedName } from "../core/i18n.js";
import { remember } from "../core/storage.js";
import {
  clockField,
  clockIn,
  invite,
  LEVELS,
  seekMatch,
  startMatch,
  usualLevel,
} from "./starting.js";

/** The names of the fields below, which an address may fill in. */
export const OPPONENT_FIELDS = [
  ...["against", "computer", "opponent", "side", "clock", "listed"],
  ...["team_size", "team_order", "teammates", "opponents"],
];

/** @param {Record<string, string | undefined>} chosen */
function teamFields({ team_size = "2", team_order, teammates, opponents }) {
  const size = { type: "number", min: 2, max: 8, value: team_size, required: true };
  return [
    input(t("form.team_size"), { name: "team_size", ...size }),
    select(t("form.team_order"), "team_order", labelsOf("order", ["any", "rotate"]), team_order),
    input(t("form.teammates"), { name: "teammates", value: teammates }, t("form.names.help")),
    input(t("form.opponents"), { name: "opponents", value: opponents }, t("form.names.help")),
  ];
}

/**
 * @param {{kinds: string[], sides: [string, string][]}} offered
 * @param {Record<string, string | undefined>} chosen What the fields begin with.
 */
export function opponentFields({ kinds, sides }, chosen) {
  /** @type {[string, string][]} */
  const levels = LEVELS.map((level) => [level, level]);
  const name = { name: "opponent", value: chosen.opponent, autocomplete: "off" };
  const listed = { checked: Boolean(chosen.listed) };
  /** An address may hold anything, and one of the values must be chosen all the same.
   * @param {string} label @param {string} field @param {[string, string][]} values */
  const oneOf = (label, field, values, usual = values[0][0]) =>
    radios(t(label), field, values, values.find(([one]) => one === chosen[field])?.[0] ?? usual);
  return [
    oneOf("form.against", "against", labelsOf("against", kinds)),
    when("against", ["computer"], oneOf("form.level", "computer", levels, usualLevel())),
    when("against", ["friend"], input(t("form.opponent"), name, t("form.opponent.help"))),
    kinds.includes("team") && when("against", ["team"], teamFields(chosen)),
    when("against", ["computer", "friend", "team"], oneOf("form.side", "side", sides)),
    clockField(false, chosen.clock),
    when("against", ["friend", "team"], checkbox(t("form.listed"), "listed", listed)),
  ];
}

/**
 * @param {Record<string, string>} values Of the fields above.
 * @param {{game: string, options: object, opening?: string[], rated?: boolean, bots?: boolean}} settings
 */
export function startAgainst(values, settings) {
  const { against, computer, side, team_size, team_order } = values;
  const common = { ...settings, side, clock: clockIn(values.clock) };
  if (against === "anyone") return seekMatch(common);
  if (against === "computer") {
    remember("level", computer);
    return startMatch({ ...common, computer });
  }
  const [teammates, opponents] = [values.teammates, values.opponents].map(namesIn);
  const seats =
    against === "team"
      ? { team_size, team_order, teammates, opponents }
      : { opponent: typedName(values.opponent) || null };
  return invite({ ...common, ...seats, listed: "listed" in values });
}
