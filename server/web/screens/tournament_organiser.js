// The card from which a tournament is run. It exists only while the player is one of its organisers.
import { button, carefulButton, link, section } from "../core/controls.js";
import { h } from "../core/dom.js";
import { form, namesIn, select } from "../core/forms.js";
import { dateOf, t } from "../core/i18n.js";
import { post, requestAsPlayer } from "../core/identity.js";
import { confirm, tell } from "../core/messages.js";
import { address } from "../core/router.js";
import { msUntil } from "../core/time.js";
import { formatOf, isUnderWay } from "../core/tournaments.js";
import { rosterPanel } from "./roster.js";
import { LEVELS } from "./starting.js";
import { createCoOrganisers, isCreator } from "./tournament_co_organisers.js";
import { dateField, datesIn, detailFields, followValues, localTime } from "./tournament_fields.js";
import { createHostingForm } from "./tournament_hosting.js";
import { createEntrantRulings } from "./tournament_rulings.js";
import { createSeeds } from "./tournament_seeds.js";
import { canLeadOn } from "./tournament_stages.js";
import { isClosing, lacksEntrants, takesEntrants } from "./tournament_status.js";

/** @import { Event } from '../core/tournaments.js' */
/** @import { Tournament } from '../core/types.js' */

/** @param {Tournament} tournament */
function startQuestion({ starts_at }) {
  if (!starts_at || msUntil(starts_at) <= 0) return t("tournament.start.ask");
  return t("tournament.start.early", { date: dateOf(starts_at) });
}

/** What a form shows of the settings that another organiser may change.
 * @param {Tournament} tournament */
const shownValues = ({ name, invited, starts_at, ends_at }) => ({
  name,
  invited: invited.join(", "),
  starts_at: localTime(starts_at),
  ends_at: localTime(ends_at),
});

/**
 * The forms are built once, so that live updates spare what is being typed.
 * @param {Event} first
 * @param {() => Promise<unknown>} refresh
 * @param {() => Promise<string[]>} startWarnings
 */
export function createOrganiserPanel(first, refresh, startWarnings) {
  const path = `/tournaments/${first.id}`;
  let latest = first;
  /** @param {string} action @param {object} [body] */
  const act = (action, body) => post(`${path}/${action}`, body).then(refresh);
  /** @param {object} body */
  const change = (body) => requestAsPlayer("PATCH", path, { body }).then(refresh);
  /** @param {object} body */
  const save = (body) => change(body).then(() => tell(t("account.saved")));

  async function askToStart() {
    const question = [...(await startWarnings()), startQuestion(latest)].join("\n\n");
    await confirm(t("tournament.start"), question);
    await act("start");
  }
  const start = button(t("tournament.start"), askToStart, "primary");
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
  const end = carefulButton(t("tournament.end"), t("tournament.end.ask"), () =>
    change({ ends_at: "now" }),
  );
  const nextStage = `${address("new-tournament")}?from=${first.id}`;
  const leadOn = link(t("stage.next"), nextStage, "button primary");

  /** @param {Record<string, string>} values */
  async function saveDetails({ name, invited }) {
    // A list that was not touched is not sent back: its names may be other people's by now.
    const isTouched = namesIn(invited).join() !== latest.invited.join();
    await save({ name, ...(isTouched && { invited: namesIn(invited) }) });
    details.reset();
  }
  const locked = h("small", "", t("tournament.name_locked"));
  const details = form(t("tournament.save"), saveDetails, locked, detailFields(first));
  const hasEnd = formatOf(first.format).ownSettings.includes("ends_at");
  const schedule = form(
    t("tournament.schedule"),
    (values) => save(datesIn(values)),
    dateField("starts_at", first.starts_at),
    hasEnd && dateField("ends_at", first.ends_at),
  );
  const extension = form(
    t("tournament.move_end"),
    (values) => save(datesIn(values)),
    dateField("ends_at", first.ends_at),
  );
  // One or the other, since both have the field for the end.
  const dates = h("div");
  const hosting = createHostingForm(first, save);
  const rulings = createEntrantRulings(first, act);
  const roster = rosterPanel(first, refresh);
  const seeds = createSeeds(first, change);
  const coOrganisers = createCoOrganisers(first, change, () => act("step-down"));

  const forms = h(
    "div",
    "pair",
    h("div", "stack", computer, rulings.elements),
    h("div", "stack", details, dates, hosting.element),
  );
  const more = h("details", "", h("summary", "", t("tournament.manage")), forms);
  const notYet = h("p", "", t("tournament.not_yet"));
  const buttons = h("div", "row", notYet, start, pause, resume, end, cancel, leadOn);
  const title = t(isCreator(first) ? "tournament.organiser" : "tournament.co_organiser");
  const element = section(title, buttons, roster.element, more, seeds.element, coOrganisers.element);

  return {
    element,
    /** @param {Event} event */
    draw(event) {
      latest = event;
      const { status, paused } = event;
      const isRunning = status === "running";
      buttons.hidden = more.hidden = status === "cancelled";
      cancel.hidden = details.hidden = !isUnderWay(event);
      hosting.element.hidden = !isUnderWay(event);
      locked.hidden = !event.name_locked;
      details.querySelector("[name=name]")?.toggleAttribute("readonly", event.name_locked);
      schedule.hidden = status !== "open";
      notYet.hidden = !lacksEntrants(event);
      start.hidden = status !== "open" || lacksEntrants(event);
      pause.hidden = !isRunning || paused || isClosing(event);
      resume.hidden = !isRunning || !(paused || event.waiting_for === "entrants");
      extension.hidden = !isRunning || !event.ends_at;
      end.hidden = extension.hidden || isClosing(event);
      leadOn.hidden = !canLeadOn(event);
      computer.hidden = !takesEntrants(event) || event.entrants.length >= event.max_entrants;
      const dateForm = status === "open" ? schedule : extension;
      if (dates.firstChild !== dateForm) dates.replaceChildren(dateForm);
      for (const one of [details, schedule, extension]) followValues(one, shownValues(event));
      for (const part of [hosting, roster, rulings, seeds, coOrganisers]) part.draw(event);
    },
  };
}
