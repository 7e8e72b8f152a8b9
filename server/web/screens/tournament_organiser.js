import { button, carefulButton, section } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { form, namesIn, select } from "../core/forms.js";
import { nameOf, t } from "../core/i18n.js";
import { post, requestAsPlayer } from "../core/identity.js";
import { confirm, tell } from "../core/messages.js";
import { formatOf } from "../core/tournaments.js";
import { dateField, datesIn, detailFields } from "./new_tournament.js";
import { rosterPanel } from "./roster.js";
import { LEVELS } from "./starting.js";

/** @import { Tournament } from '../core/types.js' */

/** @param {Tournament} tournament */
export const takesEntrants = ({ status, format }) =>
  status === "open" || (status === "running" && formatOf(format).takesLateEntrants);

/** @param {Tournament} tournament */
export const isUnderWay = ({ status }) => status === "open" || status === "running";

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
  const pause = button(t("tournament.hold"), () => act("pause"));
  const resume = button(t("tournament.resume"), () => act("resume"), "primary");

  /** @param {string} key @param {string} label @param {object} [more] */
  function exclusion(key, label, more) {
    const choice = h("select", { name: "player", required: true });
    /** @param {Record<string, string>} body */
    async function exclude(body) {
      const name = nameOf(body.player);
      await confirm(t(key), t(`${key}.ask`, { name }));
      await act("withdraw", { ...body, ...more });
      tell(t(`${key}.done`, { name }));
    }
    const element = form(t(key), exclude, h("label", "field", h("span", "", label), choice));
    /** @param {string[]} names */
    function offer(names) {
      const options = names.map((name) => h("option", { value: name }, nameOf(name)));
      update(choice, h("option", { value: "" }, t("tournament.choose")), options);
      element.hidden = names.length === 0;
    }
    return { element, offer };
  }
  const removal = exclusion("tournament.remove", t("column.player"));
  const ban = exclusion("tournament.disqualify", t("tournament.disqualify.who"), {
    disqualify: true,
  });

  /** @param {object} body */
  async function change(body) {
    await requestAsPlayer("PATCH", path, { body });
    tell(t("account.saved"));
    await refresh();
  }
  const details = form(
    t("tournament.save"),
    ({ name, invited }) => change({ name, invited: namesIn(invited) }),
    detailFields(first),
  );
  const schedule = form(
    t("tournament.schedule"),
    (values) => change(datesIn(values)),
    dateField("starts_at", first.starts_at),
    formatOf(first.format).ownSettings.includes("ends_at") && dateField("ends_at", first.ends_at),
  );
  const roster = rosterPanel(first, refresh);

  const forms = h(
    "div",
    "pair",
    h("div", "stack", computer, removal.element, ban.element),
    h("div", "stack", details, schedule),
  );
  const more = h("details", "", h("summary", "", t("tournament.manage")), forms);
  const buttons = h("div", "row", start, pause, resume, cancel);
  const element = section(t("tournament.organiser"), buttons, roster.element, more);

  return {
    element,
    /** @param {import('../core/tournaments.js').Event} event */
    draw(event) {
      const { status, paused, standings } = event;
      buttons.hidden = details.hidden = roster.sending.hidden = !isUnderWay(event);
      start.hidden = schedule.hidden = status !== "open";
      pause.hidden = status !== "running" || paused;
      resume.hidden = !paused && !(status === "running" && event.waiting_for === "entrants");
      computer.hidden = !takesEntrants(event);
      removal.offer(isUnderWay(event) ? presentIn(event) : []);
      const banned = new Set(standings.filter((row) => row.disqualified).map((row) => row.name));
      ban.offer(event.entrants.filter((name) => !banned.has(name) && !name.startsWith("deleted-")));
    },
  };
}
