// Who runs a tournament beside its creator. The creator changes the list, and the others may leave it.
import { get } from "../core/api.js";
import { button, carefulButton, playerLink } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { form, input, namesIn } from "../core/forms.js";
import { listOf, nameOf, t } from "../core/i18n.js";
import { confirm, tell } from "../core/messages.js";
import { session } from "../core/session.js";

/** @import { Tournament } from '../core/types.js' */
/** @typedef {{id: string, name: string}} Person */

/** @param {Tournament} tournament */
export const isCreator = ({ organiser_id }) => organiser_id === session()?.id;

/** @param {Tournament} tournament @returns {Person[]} */
const coOrganisers = ({ organisers, organiser_ids }) =>
  organisers.map((name, index) => ({ name, id: organiser_ids[index] }));

/** The creator first. @param {Tournament} tournament @returns {Person[]} */
export const allOrganisers = (tournament) => [
  { name: tournament.organiser, id: tournament.organiser_id },
  ...coOrganisers(tournament),
];

/**
 * @param {Tournament} first
 * @param {(body: object) => Promise<unknown>} change
 * @param {() => Promise<unknown>} stepDown
 */
export function createCoOrganisers(first, change, stepDown) {
  /**
   * The request replaces the whole list, by name. So it starts from the list as it is now.
   * @param {{added?: string[], removedId?: string}} edit
   */
  async function amend({ added = [], removedId }) {
    const kept = coOrganisers(await get(`/tournaments/${first.id}`)).filter(
      ({ id }) => id !== removedId,
    );
    await change({ organisers: [...kept.map(({ name }) => name), ...added] });
  }

  /** @param {Record<string, string>} values */
  async function add(values) {
    const added = namesIn(values.organisers);
    await amend({ added });
    adding.reset();
    tell(t("organisers.added", { names: listOf(added) }));
  }

  /** @param {Person} person */
  async function remove({ id, name }) {
    await confirm(t("organisers.remove"), t("organisers.remove.ask", { name: nameOf(name) }));
    await amend({ removedId: id });
    tell(t("organisers.removed", { name: nameOf(name) }));
  }

  /** @param {Person} person */
  function item(person) {
    const removal = button(t("organisers.remove"), () => remove(person));
    removal.ariaLabel = t("organisers.remove.who", { name: nameOf(person.name) });
    return h("li", "", playerLink(person.name, person.id), isCreator(first) && removal);
  }

  const list = h("ul", "people");
  const adding = form(
    t("organisers.add"),
    add,
    input(t("organisers.name"), { name: "organisers", required: true }, t("organisers.help")),
  );
  const leaving = carefulButton(t("organisers.leave"), t("organisers.leave.ask"), stepDown);
  const own = isCreator(first) ? adding : h("div", "row", leaving);
  return {
    element: h("details", "", h("summary", "", t("organisers.title")), h("div", "stack", list, own)),
    /** @param {Tournament} tournament */
    draw(tournament) {
      update(list, coOrganisers(tournament).map(item));
      adding.hidden = tournament.hidden;
    },
  };
}
