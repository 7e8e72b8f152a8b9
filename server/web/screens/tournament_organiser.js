import { button, carefulButton, section } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { form, input, namesIn, select } from "../core/forms.js";
import { dateOf, nameOf, t, typedName } from "../core/i18n.js";
import { post, requestAsPlayer } from "../core/identity.js";
import { confirm, tell } from "../core/messages.js";
import { presentName } from "../core/people.js";
import { msUntil } from "../core/time.js";
import { formatOf } from "../core/tournaments.js";
import { dateField, datesIn, detailFields } from "./new_tournament.js";
import { rosterPanel } from "./roster.js";
import { LEVELS } from "./starting.js";

/** @import { Standing, Tournament } from '../core/types.js' */

/** @param {Tournament} tournament */
export const takesEntrants = ({ status, format }) =>
  status === "open" || (status === "running" && formatOf(format).takesLateEntrants);

/** @param {Tournament} tournament */
export const isUnderWay = ({ status }) => status === "open" || status === "running";

/** @param {Tournament} tournament */
function startQuestion({ starts_at }) {
  if (!starts_at || msUntil(starts_at) <= 0) return t("tournament.start.ask");
  return t("tournament.start.early", { date: dateOf(starts_at) });
}

/**
 * The forms are built once, so that live updates spare what is being typed.
 * @param {Tournament} first
 * @param {() => Promise<unknown>} refresh
 */
export function createOrganiserPanel(first, refresh) {
  const path = `/tournaments/${first.id}`;
  let latest = first;
  /** @param {string} action @param {object} [body] */
  const act = (action, body) => post(`${path}/${action}`, body).then(refresh);
  const start = button(
    t("tournament.start"),
    () => confirm(t("tournament.start"), startQuestion(latest)).then(() => act("start")),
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

  /**
   * A form that acts on one entrant. Its texts are `key`, `key.ask` and `key.done`.
   * @param {string} key @param {string} label @param {string} action @param {object} [more]
   */
  function ruling(key, label, action, more) {
    const choice = h("select", { name: "player", required: true });
    /** @param {Record<string, string>} values */
    async function submit({ player: id }) {
      const name = nameOf(await presentName(id));
      const endsRatedGame = action === "withdraw" && latest.rated && latest.status === "running";
      const warning = endsRatedGame ? ` ${t("tournament.remove.rated")}` : "";
      await confirm(t(key), t(`${key}.ask`, { name }) + warning);
      // Again, since the question may have been open for long.
      await act(action, { player: await presentName(id), ...more });
      tell(t(`${key}.done`, { name }));
    }
    const element = form(t(key), submit, h("label", "field", h("span", "", label), choice));
    /** @param {Standing[]} rows */
    function offer(rows) {
      // By seed, so that a result moves nobody in the list.
      const options = [...rows]
        .sort((a, b) => a.seed - b.seed)
        .filter(({ name }) => !name.startsWith("deleted-"))
        .map(({ player_id, name }) => h("option", { value: player_id }, nameOf(name)));
      update(choice, h("option", { value: "" }, t("tournament.choose")), options);
      element.hidden = options.length === 0;
    }
    return { element, offer };
  }
  const removal = ruling("tournament.remove", t("column.player"), "withdraw");
  const ban = ruling("tournament.disqualify", t("tournament.disqualify.who"), "withdraw", {
    disqualify: true,
  });
  const pardon = ruling("tournament.reinstate", t("tournament.reinstate.who"), "reinstate");

  /** Whoever was disqualified before the start is in no list.
   * @param {Record<string, string>} values */
  async function readmit(values) {
    const player = typedName(values.player);
    await act("reinstate", { player });
    tell(t("tournament.reinstate.done", { name: nameOf(player) }));
  }
  const readmission = form(
    t("tournament.readmit"),
    readmit,
    input(t("tournament.readmit.who"), { name: "player", required: true }),
  );

  /** @param {object} body */
  async function change(body) {
    await requestAsPlayer("PATCH", path, { body });
    tell(t("account.saved"));
    await refresh();
  }
  let savedGuests = first.invited.join();
  /** @param {Record<string, string>} values */
  async function saveDetails({ name, invited }) {
    const guests = namesIn(invited);
    // A list that was not touched is not sent back: its names may be other people's by now.
    await change({ name, ...(guests.join() !== savedGuests && { invited: guests }) });
    savedGuests = guests.join();
  }
  const details = form(t("tournament.save"), saveDetails, detailFields(first));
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
    h("div", "stack", computer, removal.element, ban.element, pardon.element, readmission),
    h("div", "stack", details, schedule),
  );
  const more = h("details", "", h("summary", "", t("tournament.manage")), forms);
  const buttons = h("div", "row", start, pause, resume, cancel);
  const element = section(t("tournament.organiser"), buttons, roster.element, more);

  return {
    element,
    /** @param {import('../core/tournaments.js').Event} event */
    draw(event) {
      latest = event;
      const { status, paused, standings } = event;
      buttons.hidden = details.hidden = roster.sending.hidden = !isUnderWay(event);
      start.hidden = schedule.hidden = status !== "open";
      pause.hidden = status !== "running" || paused;
      resume.hidden = !paused && !(status === "running" && event.waiting_for === "entrants");
      computer.hidden = readmission.hidden = !takesEntrants(event);
      removal.offer(standings.filter((row) => isUnderWay(event) && !row.withdrawn));
      ban.offer(standings.filter((row) => !row.disqualified));
      pardon.offer(standings.filter((row) => row.disqualified));
    },
  };
}
