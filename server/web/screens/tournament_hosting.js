// The settings of a tournament whose entrants hand in programs, in the form of a new one and in the
// organiser's card.
import { h } from "../core/dom.js";
import { checkbox, form, input, select, when } from "../core/forms.js";
import { clockName, t } from "../core/i18n.js";
import { PROGRAM_CLOCKS } from "./starting.js";
import { dateField, datesIn, followValues, localTime } from "./tournament_fields.js";

/** @import { Tournament } from '../core/types.js' */

export const GAMES_AT_ONCE = { value: 0, min: 0, max: 10000 };

/** Ticking it picks a clock for programs, and no pause between rounds. Unticking puts both back. */
function hostedBox() {
  /** What the fields held before, and what they were given.
   * @type {Map<HTMLInputElement | HTMLSelectElement, string[]>} */
  const replaced = new Map();
  /** @param {{target: HTMLInputElement}} event */
  function onchange({ target: { form: owner, checked } }) {
    for (const [field, [before, given]] of replaced) if (field.value === given) field.value = before;
    replaced.clear();
    if (!checked) return;
    /** @param {HTMLInputElement | HTMLSelectElement} field @param {string} value */
    function give(field, value) {
      replaced.set(field, [field.value, value]);
      field.value = value;
    }
    const [clock, delay] = ["clock", "round_delay"].map((name) => owner?.elements.namedItem(name));
    if (delay instanceof HTMLInputElement && delay.value === delay.defaultValue) give(delay, "");
    if (!(clock instanceof HTMLSelectElement)) return;
    // By their texts, since a copy's own clock has taken the place of its twin in the menu.
    const names = Object.values(PROGRAM_CLOCKS).map(clockName);
    const suited = [...clock.options].filter(({ text }) => names.includes(text));
    if (!suited.some(({ selected }) => selected)) give(clock, suited[0].value);
  }
  return checkbox(t("form.hosted"), "hosted", { onchange });
}

export const hostingFields = () => [
  hostedBox(),
  when("hosted", ["on"], h("small", "", t("form.hosted.help")), dateField("submissions_close_at")),
];

/** @param {Tournament} tournament */
const shownValues = ({ hosted, submissions_close_at, games_at_once }) => ({
  hosted,
  submissions_close_at: localTime(submissions_close_at),
  games_at_once: String(games_at_once),
});

/** Whether it is hosted is settled at the start. The deadline and `games_at_once` are not.
 * @param {Tournament} first @param {(body: object) => Promise<unknown>} save */
export function createHostingForm(first, save) {
  let latest = first;
  const [box, whenHosted] = hostingFields();
  /** @type {[string, string][]} */
  const clocks = Object.entries(PROGRAM_CLOCKS).map(([key, clock]) => [key, clockName(clock)]);
  const clock = select(t("form.clock"), "clock", [["", t("form.same_clock")], ...clocks], "");
  whenHosted.append(clock);

  /** Only what was edited is sent, since a field holds no seconds.
   * @param {Record<string, string>} values */
  async function submit(values) {
    const hosted = "hosted" in values;
    const shown = shownValues(latest);
    await save({
      ...(hosted !== shown.hosted && { hosted, ...(hosted && { rated: false }) }),
      ...(values.clock && { clock: PROGRAM_CLOCKS[values.clock] }),
      ...(values.submissions_close_at !== shown.submissions_close_at && datesIn(values)),
      games_at_once: values.games_at_once,
    });
    element.reset();
    element.dispatchEvent(new Event("change"));
  }

  const atOnce = { name: "games_at_once", type: "number", required: true, ...GAMES_AT_ONCE };
  const element = form(
    t("tournament.save_play"),
    submit,
    box,
    whenHosted,
    input(t("form.games_at_once"), atOnce),
  );
  return {
    element,
    /** @param {Tournament} tournament */
    draw(tournament) {
      latest = tournament;
      box.hidden = clock.hidden = tournament.status !== "open";
      followValues(element, shownValues(tournament));
      element.dispatchEvent(new Event("change"));
    },
  };
}
