import { heading } from "../core/controls.js";
import { h } from "../core/dom.js";
import { form, input, namesIn, radios, textArea, when } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { create } from "../core/identity.js";
import { go } from "../core/router.js";
import { FORMAT_NAMES, formatOf } from "../core/tournaments.js";
import { clockField, gameFields, ratedField, settingsIn } from "./starting.js";
import { readModel, takeAfter } from "./tournament_copy.js";
import { dateField, datesIn, detailFields, openingsIn } from "./tournament_fields.js";
import { GAMES_AT_ONCE, hostingFields } from "./tournament_hosting.js";
import { sourceFields, sourcesIn } from "./tournament_stages.js";

/** @typedef {ReturnType<typeof takeAfter>} Inheritance */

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
  games_at_once: GAMES_AT_ONCE,
};
const PLAIN_NUMBERS = Object.keys(NUMBERS).filter((name) => !NUMBERS[name].hasOwnPlace);

/** An empty field is not sent, so the server's default goes on following the format and the clock.
 * @param {string} seconds */
const msIn = (seconds) => (seconds ? Math.round(1000 * Number(seconds)) : undefined);

/** @param {Record<string, string>} values @param {Inheritance | null} inheritance */
async function submit(values, inheritance) {
  const settings = settingsIn(values);
  const sources = await sourcesIn(values);
  const inherited = await inheritance?.read(values);
  const tiles =
    values.tiles && (new URLSearchParams(values.tiles.split("?")[1]).get("tiles") ?? values.tiles);
  const tournament = await create("/tournaments", {
    ...settings,
    name: values.name,
    format: values.format,
    hosted: "hosted" in values,
    ...Object.fromEntries(Object.keys(NUMBERS).map((name) => [name, values[name]])),
    openings: openingsIn(values.openings),
    ...datesIn(values),
    invited: namesIn(values.invited),
    first_move_ms: msIn(values.first_move),
    round_delay_ms: msIn(values.round_delay),
    organisers: namesIn(values.organisers),
    ...sources,
    ...inherited,
    // Those who were ticked just now come before those whom a copy has kept.
    tie_order: sources.from && [...new Set([...sources.tie_order, ...(inherited?.tie_order ?? [])])],
    options: { ...settings.options, ...inherited?.options, ...(tiles && { tiles }) },
  });
  go("tournament", tournament.id);
}

/** @param {string} name @param {number} min @param {number} [value] */
function secondsField(name, min, value) {
  const attributes = { name, type: "number", min, max: MOST_SECONDS, step: "any", value };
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

/** @type {import('../core/types.js').Screen} */
export async function newTournamentScreen(_, __, { query }) {
  const isCopy = query.has("copy");
  const modelId = query.get("copy") ?? query.get("from");
  const model = modelId ? await readModel(modelId) : null;
  const inheritance = model && takeAfter(model, isCopy, PLAIN_NUMBERS);
  const sourceIds = isCopy ? model?.from.map((source) => source.tournament) : model && [model.id];
  const sources = await sourceFields(sourceIds ?? []);
  const [name, invited] = detailFields();
  const fields = [
    name,
    sources,
    ...gameFields(),
    ...(inheritance?.fields ?? []),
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
    ...hostingFields(),
    clockField(true),
    when("hosted", [""], ratedField()),
    h(
      "details",
      "",
      h("summary", "", t("form.more")),
      h(
        "div",
        "stack",
        PLAIN_NUMBERS.map(numberField),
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
        secondsField("first_move", 0.1),
        secondsField("round_delay", 0, BREATHER_SECONDS),
        invited,
        input(t("organisers.title"), { name: "organisers" }, t("organisers.help")),
      ),
    ),
  ];
  const element = form(t("tournament.create"), (values) => submit(values, inheritance), fields);
  inheritance?.fill(element);
  return h(
    "div",
    "narrow stack",
    heading(t("tournament.new")),
    inheritance?.remarks,
    h("div", "card", element),
  );
}
