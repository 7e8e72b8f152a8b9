import { post, request } from "../core/api.js";
import { button, carefulButton, section } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { form, namesIn, select } from "../core/forms.js";
import { t } from "../core/i18n.js";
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
 * @param {() => Promise<void>} refresh
 */
export function createOrganiserPanel(first, refresh) {
  const path = `/tournaments/${first.id}`;
  /** @param {string} action @param {object} [body] */
  const act = (action, body) => post(`${path}/${action}`, body).then(refresh);
  const start = button(t("tournament.start"), () => act("start"), "primary");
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
  const removal = form(t("tournament.remove"), (body) => act("withdraw", body), who);
  /** @param {Record<string, string>} values */
  const save = ({ name, invited }) =>
    request("PATCH", path, { body: { name, invited: namesIn(invited) } }).then(refresh);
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
      update(
        entrants,
        presentIn(tournament).map((name) => h("option", { value: name }, name)),
      );
      removal.hidden = entrants.length === 0;
    },
  };
}
