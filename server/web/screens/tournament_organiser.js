import { carefulButton, section } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { form, namesIn, select } from "../core/forms.js";
import { nameOf, t } from "../core/i18n.js";
import { post, requestAsPlayer } from "../core/identity.js";
import { confirm, tell } from "../core/messages.js";
import { detailFields } from "./new_tournament.js";
import { LEVELS } from "./starting.js";

/** @import { Tournament } from '../core/types.js' */

/** @param {Tournament} tournament */
export const takesEntrants = ({ status, format }) =>
  status === "open" || (status === "running" && format === "swiss");

/** @param {Tournament} tournament */
export const presentIn = ({ entrants, withdrawn }) =>
  entrants.filter((name) => !withdrawn.includes(name));

/**
 * The forms are built once, so that live updates spare what is being typed.
 * @param {Tournament} first
 * @param {() => Promise<unknown>} refresh
 */
export function createOrganiserPanel(first, refresh) {
  const path = `/tournaments/${first.id}`;
  /** @param {string} action @param {object} [body] */
  const act = (action, body) => post(`${path}/${action}`, body).then(refresh);
  const start = carefulButton(
    t("tournament.start"),
    t("tournament.start.ask"),
    () => act("start"),
    "primary",
  );
  const cancel = carefulButton(t("tournament.cancel"), t("tournament.cancel.ask"), () =>
    act("cancel"),
  );
  const level = select(
    t("form.level"),
    "computer",
    LEVELS.map((value) => [value, value]),
  );
  const computer = form(t("tournament.add_computer"), (body) => act("join", body), level);
  const entrants = h("select", { name: "player", required: true });
  const who = h("label", "field", h("span", "", t("column.player")), entrants);
  /** @param {Record<string, string>} body */
  async function remove(body) {
    const name = nameOf(body.player);
    await confirm(t("tournament.remove"), t("tournament.remove.ask", { name }));
    await act("withdraw", body);
    tell(t("tournament.removed", { name }));
  }
  const removal = form(t("tournament.remove"), remove, who);
  /** @param {Record<string, string>} values */
  async function save({ name, invited }) {
    await requestAsPlayer("PATCH", path, { body: { name, invited: namesIn(invited) } });
    tell(t("account.saved"));
    await refresh();
  }
  const details = form(t("tournament.save"), save, detailFields(first));
  const forms = h("div", "pair", h("div", "stack", computer, removal), details);
  const more = h("details", "", h("summary", "", t("tournament.manage")), forms);
  const element = section(t("tournament.organiser"), h("div", "row", start, cancel), more);

  return {
    element,
    /** @param {Tournament} tournament */
    draw(tournament) {
      start.hidden = tournament.status !== "open";
      computer.hidden = !takesEntrants(tournament);
      const present = presentIn(tournament);
      update(
        entrants,
        h("option", { value: "" }, t("tournament.choose")),
        present.map((name) => h("option", { value: name }, nameOf(name))),
      );
      removal.hidden = present.length === 0;
    },
  };
}
