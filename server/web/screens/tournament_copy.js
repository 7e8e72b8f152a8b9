// Fills the form of a new tournament from an earlier one, its model: for a copy, or for a next stage.
// The form is filled as a person would fill it, so what it shows is what is sent. A setting for which
// it has no field gets one: another clock joins the menu, and another option gets a box to tick.
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { checkbox, namesIn, when } from "../core/forms.js";
import { clockName, hasText, t } from "../core/i18n.js";
import { presentName } from "../core/people.js";
import { session } from "../core/session.js";
import { msUntil } from "../core/time.js";
import { formatOf, isOrganiser } from "../core/tournaments.js";
import { drawingOf } from "../games/index.js";
import { variantIn } from "../games/options.js";
import { allOrganisers } from "./tournament_co_organisers.js";
import { localTime, openingsText } from "./tournament_fields.js";

/** @import { Tournament } from '../core/types.js' */

/** The value of the model's clock in the menu. */
const SAME_CLOCK = "same";
/** A ladder that was ended at once is no measure for the next. */
const SHORTEST_LADDER_MS = 600000;
const USUAL_TOP = 2;

/** @param {string} name */
const hasAccount = (name) => !name.startsWith("deleted-");

/** @param {string} id @returns {Promise<Tournament>} */
export const readModel = (id) => get(`/tournaments/${encodeURIComponent(id)}`);

/** The first time to come on the same day of the week, at the same hour here. @param {string} time */
function nextWeekly(time) {
  const date = new Date(time);
  while (msUntil(date.toISOString()) <= 0) date.setDate(date.getDate() + 7);
  return date.toISOString();
}

/** Dates that are still to come stay. Otherwise a ladder keeps its length. @param {Tournament} model */
function datesAfter({ starts_at, ends_at, started_at, created_at }) {
  const start = starts_at && nextWeekly(starts_at);
  if (!ends_at) return { starts_at: start, ends_at };
  if (!started_at && msUntil(starts_at ?? ends_at) > 0) return { starts_at, ends_at };
  const lengthMs = Date.parse(ends_at) - Date.parse(starts_at ?? started_at ?? created_at);
  const serverNow = Date.parse(ends_at) - msUntil(ends_at);
  const end = (start ? Date.parse(start) : serverNow) + Math.max(lengthMs, SHORTEST_LADDER_MS);
  return { starts_at: start, ends_at: new Date(end).toISOString() };
}

/** It keeps its distance from the start, or else from the end, as they move.
 * @param {Tournament} model */
function deadlineAfter(model) {
  const deadline = model.submissions_close_at;
  if (!deadline) return null;
  const anchor = model.starts_at ? "starts_at" : "ends_at";
  const shiftMs = Date.parse(datesAfter(model)[anchor] ?? "") - Date.parse(model[anchor] ?? "");
  return nextWeekly(new Date(Date.parse(deadline) + (shiftMs || 0)).toISOString());
}

/** Those that the form has no field for, and that are not the game's defaults.
 * @param {Tournament} model */
function otherOptions({ game, options, openings }) {
  const { choices, variants, limits } = drawingOf(game);
  const shown = { ...choices, ...variants?.printed, ...(openings.length && { tiles: true }) };
  return Object.entries(options).filter(
    ([name, value]) => !(name in shown) && value !== null && value !== limits?.[name],
  );
}

/** @param {Tournament} model */
function optionValues({ game, options }) {
  const chosen = Object.entries(options).filter(([name]) => name in drawingOf(game).choices);
  const variant = Object.entries(variantIn(game, options)).flatMap(([name, value]) =>
    typeof value === "object"
      ? Object.entries(value).map(([key, word]) => [`${name}.${key}`, word])
      : [[name, value]],
  );
  return Object.fromEntries([...chosen, ...variant]);
}

/** The others who run it, if the player is one of them.
 * @param {Tournament} model */
const colleaguesIn = (model) =>
  isOrganiser(model) ? allOrganisers(model).filter(({ id }) => id !== session()?.id) : [];

/** What a copy and a next stage both take over, by the names of the fields. @param {Tournament} model */
function commonValues(model) {
  const { openings, opening_plies, defaults } = model;
  /** @param {'first_move_ms' | 'round_delay_ms'} name */
  const seconds = (name) => (defaults.includes(name) ? "" : model[name] / 1000);
  const colleagues = colleaguesIn(model).map(({ name }) => name);
  return {
    game: model.game,
    ...optionValues(model),
    clock: SAME_CLOCK,
    rated: model.rated,
    hosted: model.hosted,
    ...(opening_plies && { opening: "drawn", opening_plies }),
    ...(openings.length && {
      opening: "chosen",
      openings: openingsText(openings),
      tiles: model.options.tiles?.join() ?? "",
    }),
    first_move: seconds("first_move_ms"),
    round_delay: seconds("round_delay_ms"),
    organisers: colleagues.filter(hasAccount).join(", "),
  };
}

/** @param {Tournament} model */
function copyValues(model) {
  const { starts_at, ends_at } = datesAfter(model);
  return {
    name: model.name,
    format: model.format,
    ...(formatOf(model.format).ownSettings.includes("rounds") && { rounds: model.rounds }),
    starts_at: localTime(starts_at),
    ends_at: localTime(ends_at),
    submissions_close_at: localTime(deadlineAfter(model)),
    invited: model.invited.filter(hasAccount).join(", "),
    ...Object.fromEntries(model.from.map(({ tournament, top }) => [`from.${tournament}`, top])),
  };
}

/** @param {Tournament} model */
const stageValues = ({ id }) => ({ format: "knockout", [`from.${id}`]: USUAL_TOP });

/** @param {HTMLFormElement} form @param {Tournament} model */
function offerClock(form, { clock }) {
  const option = h("option", { value: SAME_CLOCK }, clockName(clock));
  const menu = /** @type {HTMLSelectElement} */ (form.elements.namedItem("clock"));
  const twin = [...menu.options].find(({ text }) => text === option.text);
  if (twin) twin.replaceWith(option);
  else menu.prepend(option);
}

/** Opens each fold in which it changes something.
 * @param {HTMLFormElement} form @param {Record<string, unknown>} values */
function fillIn(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const field = /** @type {HTMLInputElement | RadioNodeList | null} */ (
      form.elements.namedItem(name)
    );
    if (!field || field.value === String(value)) continue;
    if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = !!value;
    else field.value = String(value);
    const control = field instanceof RadioNodeList ? field[0] : field;
    if (!(control instanceof Element)) continue;
    control.closest("details")?.setAttribute("open", "");
    control.dispatchEvent(new Event("input"));
  }
  form.dispatchEvent(new Event("change"));
}

/** What differs from the model, or is not taken from it.
 * @param {Tournament} model @param {HTMLFormElement} form @param {boolean} isCopy */
function remarksOn(model, form, isCopy) {
  const { name, starts_at, ends_at, invited, organisers, from } = model;
  const moved = datesAfter(model);
  const hasMoved =
    moved.starts_at !== starts_at ||
    moved.ends_at !== ends_at ||
    localTime(deadlineAfter(model)) !== localTime(model.submissions_close_at);
  const named = [...colleaguesIn(model).map((person) => person.name), ...(isCopy ? invited : [])];
  const count = named.filter((one) => !hasAccount(one)).length;
  const lacksSource = from.some(({ tournament }) => !form.elements.namedItem(`from.${tournament}`));
  return [
    t(isCopy ? "copy.of" : "copy.next_stage", { name }),
    isCopy && hasMoved && t("copy.dates"),
    !isCopy && model.hosted && t("copy.programs"),
    count > 0 && t("copy.deleted", { count }),
    !isOrganiser(model) && organisers.length > 0 && t("copy.no_organisers"),
    isCopy && lacksSource && t("copy.no_sources"),
  ].flatMap((text) => (text ? h("p", "", text) : []));
}

/** Whoever was filled in is still meant, whatever they are called by now.
 * @param {Tournament} model @param {Record<string, string>} values */
async function presentNames(model, values) {
  const ids = new Map(colleaguesIn(model).map(({ id, name }) => [name, id]));
  const organisers = namesIn(values.organisers).map((name) => {
    const id = ids.get(name);
    return id ? presentName(id) : name;
  });
  // The other lists come without ids, so they are read again, unless they were edited.
  const now = await readModel(model.id);
  const guests = namesIn(values.invited).join();
  const isUntouched = guests && guests === model.invited.filter(hasAccount).join();
  const invited = isUntouched ? now.invited.filter(hasAccount) : [];
  return {
    organisers: await Promise.all(organisers),
    ...(invited.length && { invited }),
    seeds: "keep_seeds" in values ? now.seeds.filter(hasAccount) : undefined,
    tie_order: "keep_tie_order" in values ? now.tie_order.filter(hasAccount) : undefined,
  };
}

/** Seeds that came from earlier tournaments would overrule those that come from them now.
 * @param {Tournament} model */
const orderBoxes = ({ seeds, tie_order, from }) => [
  seeds.length > 0 && checkbox(t("copy.keep_seeds"), "keep_seeds", { checked: !from.length }),
  tie_order.length > 0 && checkbox(t("copy.keep_tie_order"), "keep_tie_order", { checked: true }),
];

/**
 * @param {Tournament} model
 * @param {boolean} isCopy Or else it is for the model's next stage.
 * @param {string[]} numbers The settings that have a field of the same name, and need no more care.
 */
export function takeAfter(model, isCopy, numbers) {
  const remarks = h("div", "stack");
  const others = otherOptions(model);
  const boxes = others.map(([name, value]) => {
    const key = hasText(`copy.keep.${name}`) ? `copy.keep.${name}` : "copy.keep";
    return checkbox(t(key, { name, value: String(value) }), `keep.${name}`, { checked: true });
  });
  return {
    remarks,
    fields: [
      boxes.length > 0 && when("game", [model.game], boxes),
      ...(isCopy ? orderBoxes(model) : []),
    ],
    /** @param {HTMLFormElement} form */
    fill(form) {
      offerClock(form, model);
      fillIn(form, {
        ...Object.fromEntries(Object.entries(model).filter(([name]) => numbers.includes(name))),
        ...commonValues(model),
        ...(isCopy ? copyValues(model) : stageValues(model)),
      });
      remarks.append(...remarksOn(model, form, isCopy));
    },
    /** The settings that the form's own fields do not give. @param {Record<string, string>} values */
    read: async (values) => ({
      ...(values.clock === SAME_CLOCK && { clock: model.clock }),
      options: Object.fromEntries(others.filter(([name]) => `keep.${name}` in values)),
      ...(await presentNames(model, values)),
    }),
  };
}
