// Slips for a class that is entered: a new one for a pupil who has lost theirs, or further ones for all.
import { button } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { form } from "../core/forms.js";
import { language, nameOf, t } from "../core/i18n.js";
import { create, post } from "../core/identity.js";
import { complain, confirm } from "../core/messages.js";
import { tournaments } from "../core/tournaments.js";
import { addressWarning, printSlips, slipCard } from "./roster_sheet.js";
import { readRoster } from "./roster_sources.js";
import { ranges } from "./roster_ticks.js";

/** @import { Schemas, Tournament } from '../core/types.js' */

/** As the teacher knows them. @param {Record<'label' | 'external_id' | 'player', string | null>} pupil */
export const pupilName = ({ label, external_id, player }) =>
  label && external_id ? `${label} (${external_id})` : label || external_id || nameOf(player ?? "");

/** Whether that event is yet to end. @param {string} id */
export const isPlayedOn = (id) => ["open", "running"].includes(tournaments.get(id)?.status ?? "");

/**
 * By sending the event its own roster. Those who are not in it are skipped, lest that enter them.
 * @param {string} id @returns {Promise<Schemas['RosterRow'][]>}
 */
async function askForFurther(id) {
  const pupils = await readRoster(id);
  const skip_rows = ranges(pupils.flatMap(({ entered }, index) => (entered ? [] : index + 1)));
  const query = new URLSearchParams({ from: id, qr: "true", ...(skip_rows && { skip_rows }) });
  return (await post(`/tournaments/${id}/roster?${query}`)).items;
}

/** @param {Tournament} tournament */
export function slipsFold({ id, name: title }) {
  const choice = h("select", { name: "pupil", required: true });
  const issued = h("div", "stack");
  const outOfReach = h("small");
  const empty = h("p", { class: "empty", hidden: true }, t("slips.none"));
  /** Kept, since an account has only so many further slips. @type {Schemas['RosterRow'][] | null} */
  let further = null;

  /** @param {Record<string, string>} values */
  async function replace({ pupil: player }) {
    await confirm(t("slips.new"), t("slips.new.ask", { name: choice.selectedOptions[0].text }));
    /** @type {Schemas['Slip']} */
    const slip = await create(`/tournaments/${id}/slips`, { player });
    further = null;
    const print = button(
      t("roster.print", { count: 1 }),
      () => printSlips(title, [slip]),
      "primary",
    );
    const close = button(t("slips.hide"), () => {
      issued.replaceChildren();
      choice.focus();
    });
    issued.replaceChildren(slipCard(title, slip), h("div", "row", print, close));
    print.focus();
  }

  async function printAll() {
    further ??= await askForFurther(id);
    printSlips(title, further);
  }

  const forAll = h(
    "div",
    "stack",
    h("p", "", t("slips.all.help")),
    h("div", "row", button(t("slips.all"), printAll)),
    addressWarning(),
  );
  const offers = h(
    "div",
    { class: "pair", hidden: true },
    h(
      "div",
      "stack",
      form(
        t("slips.new"),
        replace,
        h("label", "field", h("span", "", t("slips.who")), choice),
        outOfReach,
      ),
      issued,
    ),
    forAll,
  );

  async function refresh() {
    further = null;
    if (!element.open) return;
    const pupils = await readRoster(id);
    const options = pupils
      .map((pupil) =>
        h("option", { value: pupil.player_id, disabled: !pupil.may_get_slip }, pupilName(pupil)),
      )
      .sort((a, b) => a.text.localeCompare(b.text, language));
    update(choice, h("option", { value: "" }, t("tournament.choose")), options);
    update(outOfReach, pupils.some((pupil) => !pupil.may_get_slip) && t("slips.out_of_reach"));
    // An event that is over takes no list, not even its own.
    forAll.hidden = !isPlayedOn(id);
    offers.hidden = pupils.length === 0;
    empty.hidden = !offers.hidden;
  }

  const element = h(
    "details",
    { ontoggle: () => refresh().catch(complain) },
    h("summary", "", t("slips.title")),
    empty,
    offers,
  );
  return { element, refresh };
}
