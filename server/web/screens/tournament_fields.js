// The fields of a tournament that several forms share, and how their values are written.
import { input } from "../core/forms.js";
import { t } from "../core/i18n.js";

/** @param {Record<string, string>} values Its dates are in this device's time zone. */
export const datesIn = (values) =>
  Object.fromEntries(
    ["starts_at", "ends_at", "submissions_close_at"]
      .filter((name) => name in values)
      .map((name) => [name, values[name] ? new Date(values[name]).toISOString() : null]),
  );

/** As a field holds it: in this device's time zone, to the minute. @param {string | null} [time] */
export function localTime(time) {
  if (!time) return "";
  const offsetMs = 60000 * new Date(time).getTimezoneOffset();
  return new Date(Date.parse(time) - offsetMs).toISOString().slice(0, 16);
}

/** @param {'starts_at' | 'ends_at' | 'submissions_close_at'} name @param {string | null} [time] */
export function dateField(name, time) {
  const required = name === "ends_at";
  const attributes = { name, type: "datetime-local", value: localTime(time), required };
  return input(t(`form.${name}`), attributes, t(`form.${name}.help`));
}

/** Shows what another organiser has changed. A field that has been edited keeps its value.
 * @param {HTMLFormElement} form @param {Record<string, string | boolean>} values */
export function followValues(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const field = form.elements.namedItem(name);
    if (!(field instanceof HTMLInputElement)) continue;
    if (typeof value === "boolean") {
      if (field.checked === field.defaultChecked) field.checked = value;
      field.defaultChecked = value;
    } else {
      if (field.value === field.defaultValue) field.value = value;
      field.defaultValue = value;
    }
  }
}

/** @param {{name: string, invited: string[]}} [tournament] */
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

/** The line for an opening without moves, since an empty line is passed over. */
const NO_MOVES = "-";

/** @param {string[][]} openings */
export const openingsText = (openings) =>
  openings.map((moves) => moves.join(" ") || NO_MOVES).join("\n");

/** @param {string | undefined} text */
export const openingsIn = (text) =>
  text
    ?.split("\n")
    .filter((line) => line.trim())
    .map((line) => (line.trim() === NO_MOVES ? [] : line));
