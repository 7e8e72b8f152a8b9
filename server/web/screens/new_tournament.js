import { heading } from "../core/controls.js";
import { h } from "../core/dom.js";
import { form, input, namesIn, radios, when } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { create } from "../core/identity.js";
import { go } from "../core/router.js";
import { clockField, gameFields, ratedField, settingsIn } from "./starting.js";

const FORMATS = ["swiss", "round_robin", "knockout"];
const FIRST_MOVE_MS = 60000;

/** @param {Record<string, string>} values */
async function submit(values) {
  const { name, format, rounds, games_per_pairing } = values;
  const settings = settingsIn(values);
  // Those who have a day for a move are not there when the round begins.
  const usualFirstMoveMs = Math.max(FIRST_MOVE_MS, settings.clock?.per_move_ms ?? 0);
  const tournament = await create("/tournaments", {
    ...settings,
    name,
    format,
    rounds,
    games_per_pairing,
    invited: namesIn(values.invited),
    first_move_ms: 1000 * Number(values.first_move) || usualFirstMoveMs,
    round_delay_ms: 1000 * Number(values.round_delay),
  });
  go("tournament", tournament.id);
}

/** @param {string} name @param {number} value @param {number} min @param {number} max */
const count = (name, value, min, max) =>
  input(t(`form.${name}`), { name, type: "number", value, min, max, required: true });

/** @param {{name: string, invited: string[]}} [tournament] The fields that can change later. */
export const detailFields = (tournament) => [
  input(t("form.tournament_name"), {
    name: "name",
    value: tournament?.name,
    required: true,
    maxlength: 100,
  }),
  input(
    t("form.invited"),
    { name: "invited", value: tournament?.invited.join(", ") },
    t("form.invited.help"),
  ),
];

/** @type {import('../core/types.js').Screen} */
export function newTournamentScreen() {
  const [name, invited] = detailFields();
  const fields = [
    name,
    ...gameFields(),
    radios(
      t("form.format"),
      "format",
      FORMATS.map((format) => [format, t(`format.${format}`)]),
    ),
    ...FORMATS.map((format) =>
      when("format", [format], h("small", "", t(`format.${format}.help`))),
    ),
    when("format", ["swiss"], count("rounds", 3, 1, 100)),
    clockField(true),
    ratedField(),
    h(
      "details",
      "",
      h("summary", "", t("form.more")),
      h(
        "div",
        "stack",
        count("games_per_pairing", 1, 1, 100),
        input(
          t("form.first_move"),
          { name: "first_move", type: "number", min: 1, max: 1209600 },
          t("form.first_move.help"),
        ),
        count("round_delay", 10, 0, 1209600),
        invited,
      ),
    ),
  ];
  return h(
    "div",
    "narrow stack",
    heading(t("tournament.new")),
    h("div", "card", form(t("tournament.create"), submit, fields)),
  );
}
