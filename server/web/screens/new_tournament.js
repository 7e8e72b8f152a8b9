import { heading } from "../core/controls.js";
import { h } from "../core/dom.js";
import { form, input, namesIn, radios, textArea, when } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { create } from "../core/identity.js";
import { go } from "../core/router.js";
import { FORMAT_NAMES, formatOf } from "../core/tournaments.js";
import { clockField, gameFields, ratedField, settingsIn } from "./starting.js";

const OPENINGS = ["none", "drawn", "chosen"];
const MOST_SECONDS = 14 * 86400;
/** Between rounds. The server's default of none suits programs, but not people. */
const BREATHER_SECONDS = 10;

/**
 * The settings that are sent as they are typed, with the first value and the range of each. Its
 * label is `form.NAME`. It is shown under "More settings", unless the form has a place for it.
 * @type {Record<string, {value: number, min: number, max: number, hasOwnPlace?: boolean}>}
 */
const NUMBERS = {
  rounds: { value: 3, min: 1, max: 100, hasOwnPlace: true },
  opening_plies: { value: 4, min: 1, max: 12, hasOwnPlace: true },
  games_per_pairing: { value: 1, min: 1, max: 100 },
};

/** An empty field is not sent, so the server's default goes on following the format and the clock.
 * @param {string} seconds */
const msIn = (seconds) => (seconds ? 1000 * Number(seconds) : undefined);

/** @param {Record<string, string>} values */
async function submit(values) {
  const settings = settingsIn(values);
  const tournament = await create("/tournaments", {
    ...settings,
    options: {
      ...settings.options,
      tiles:
        values.tiles &&
        (new URLSearchParams(values.tiles.split("?")[1]).get("tiles") ?? values.tiles),
    },
    name: values.name,
    format: values.format,
    ...Object.fromEntries(Object.keys(NUMBERS).map((name) => [name, values[name]])),
    openings: values.openings?.split("\n").filter((line) => line.trim()),
    ...datesIn(values),
    invited: namesIn(values.invited),
    first_move_ms: msIn(values.first_move),
    round_delay_ms: msIn(values.round_delay),
  });
  go("tournament", tournament.id);
}

/** @param {string} name @param {number} min @param {number} [value] */
function secondsField(name, min, value) {
  const attributes = { name, type: "number", min, max: MOST_SECONDS, value };
  return input(t(`form.${name}`), attributes, t(`form.${name}.help`));
}

/** @param {string} name */
function numberField(name) {
  const { value, min, max } = NUMBERS[name];
  return input(t(`form.${name}`), { name, type: "number", value, min, max, required: true });
}

/** @param {'rounds' | 'ends_at'} setting @param {HTMLElement} field */
function ifFormatTakes(setting, field) {
  const formats = FORMAT_NAMES.filter((format) => formatOf(format).ownSettings.includes(setting));
  return when("format", formats, field);
}

/** @param {Record<string, string>} values Its dates are in this device's time zone. */
export const datesIn = (values) =>
  Object.fromEntries(
    ["starts_at", "ends_at"]
      .filter((name) => name in values)
      .map((name) => [name, values[name] ? new Date(values[name]).toISOString() : null]),
  );

/** @param {'starts_at' | 'ends_at'} name @param {string | null} [time] */
export function dateField(name, time) {
  const offsetMs = 60000 * new Date(time ?? 0).getTimezoneOffset();
  const value = time && new Date(Date.parse(time) - offsetMs).toISOString().slice(0, 16);
  const attributes = { name, type: "datetime-local", value, required: name === "ends_at" };
  return input(t(`form.${name}`), attributes, t(`form.${name}.help`));
}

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
      FORMAT_NAMES.map((format) => [format, t(`format.${format}`)]),
    ),
    ...FORMAT_NAMES.map((format) =>
      when("format", [format], h("small", "", t(`format.${format}.help`))),
    ),
    ifFormatTakes("rounds", numberField("rounds")),
    dateField("starts_at"),
    ifFormatTakes("ends_at", dateField("ends_at")),
    clockField(true),
    ratedField(),
    h(
      "details",
      "",
      h("summary", "", t("form.more")),
      h(
        "div",
        "stack",
        Object.entries(NUMBERS).map(([name, { hasOwnPlace }]) => !hasOwnPlace && numberField(name)),
        radios(
          t("form.openings"),
          "opening",
          OPENINGS.map((kind) => [kind, t(`openings.${kind}`)]),
        ),
        when(
          "opening",
          ["drawn"],
          numberField("opening_plies"),
          h("small", "", t("openings.drawn.help")),
        ),
        when(
          "opening",
          ["chosen"],
          when(
            "game",
            ["tempest"],
            input(t("form.tiles"), { name: "tiles", required: true }, t("form.tiles.help")),
          ),
          textArea(
            t("form.opening_list"),
            { name: "openings", required: true, placeholder: "e5 d4\na1 b2" },
            t("openings.chosen.help"),
          ),
        ),
        secondsField("first_move", 1),
        secondsField("round_delay", 0, BREATHER_SECONDS),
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
