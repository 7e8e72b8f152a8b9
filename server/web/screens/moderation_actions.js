// What a moderator or the admin can do. Each button opens a dialog, which says what will happen and
// who reads the reason. A button that the server would refuse is left out.
import { button, shareBox } from "../core/controls.js";
import { h } from "../core/dom.js";
import { askWithForm, input } from "../core/forms.js";
import { nameOf, t } from "../core/i18n.js";
import { isComputer, seatedIds } from "../core/matches.js";
import { ask, tell } from "../core/messages.js";
import { isAdmin, moderate, readAsModerator } from "../core/moderating.js";
import { presentName } from "../core/people.js";
import { address, go } from "../core/router.js";
import { isOrganiser } from "../core/tournaments.js";
import { isRemoved } from "./moderation_links.js";

/** @import { Child } from '../core/dom.js' */
/** @import { Match, Player, Report, Schemas, Tournament } from '../core/types.js' */
/** @typedef {{reason?: string} & Record<string, string>} Values */

const LONGEST_REASON = 200;

/**
 * Its texts are `act.KEY` for the button, `act.KEY.ask` and `act.KEY.help`.
 * @param {string} key
 * @param {string} name Of what is acted on.
 * @param {(values: Values) => Promise<unknown>} perform
 * @param {object} [options]
 * @param {'log' | 'player' | 'public'} [options.readers] Who reads the reason.
 * @param {boolean} [options.isFinal] It cannot be undone.
 * @param {() => Child} [options.fields] Before the reason.
 * @param {(answer: any) => unknown} [options.then] In place of saying "Done".
 */
function action(key, name, perform, { readers = "log", isFinal, fields, then } = {}) {
  const label = t(`act.${key}`);
  async function open() {
    let answer;
    /** @param {Record<string, string>} values */
    async function submit({ reason, ...values }) {
      answer = await perform({ ...values, ...(reason.trim() && { reason: reason.trim() }) });
    }
    const reason = { name: "reason", maxlength: LONGEST_REASON, autocomplete: "off" };
    const isDone = await askWithForm(
      t(`act.${key}.ask`, { name }),
      label,
      submit,
      h("p", "", t(`act.${key}.help`), " ", isFinal && h("strong", "", t("act.final"))),
      fields?.(),
      input(t("act.reason"), reason, t(`act.readers.${readers}`)),
    );
    if (isDone) await (then ? then(answer) : tell(t("act.done")));
  }
  return button(label, open);
}

/** @param {string} value */
const newName = (value = "") =>
  input(t("act.new_name"), { name: "name", required: true, autocomplete: "off", value });

/** Shows, this once, the link that signs somebody in. @param {string} name @param {string} token */
export const handOver = (name, token) =>
  ask(t("act.hand_over", { name: nameOf(name) }), (_, back) => {
    back.textContent = t("report.done");
    const help = h("p", "", t("act.hand_over.help"));
    return [help, shareBox(address("sign-in", token)), h("div", "row", back)];
  });

/** @param {Schemas['PlayerAnnulment']} answer */
function tellAnnulled({ annulled, skipped, finished }) {
  tell(t(finished ? "act.annul_wins.done" : "act.annul_wins.more", { count: annulled }));
  if (skipped) tell(t("act.annul_wins.skipped", { count: skipped }));
}

const onlyTheAdmin = () => h("small", "", t("rule.admin_only"));

/** @param {Player} player */
export function playerActions(player) {
  const { id, moderator, suspended, may_enrol } = player;
  if (isComputer(player.name)) return [];
  if (moderator && !isAdmin()) return [onlyTheAdmin()];
  const name = nameOf(player.name);

  /** @param {string} method @param {string} ending @param {object} body */
  async function send(method, ending, body) {
    // A removed player's name is theirs for good.
    const present = isRemoved(player.name) ? player.name : await presentName(id, readAsModerator);
    return moderate(method, `/players/${encodeURIComponent(present)}${ending}`, body);
  }
  /** @param {object} changes @returns {(values: Values) => Promise<unknown>} */
  const change = (changes) => (values) => send("PATCH", "", { ...changes, ...values });
  /** The day begins by the moderator's own clock. @param {Values} values */
  const annulWins = ({ since, reason }) =>
    send("POST", "/annul", { since: since ? new Date(`${since}T00:00`) : undefined, note: reason });
  const sinceField = () =>
    input(t("act.since"), { name: "since", type: "date", max: "9999-12-31" }, t("act.since.help"));
  const annulling = action("annul_wins", name, annulWins, {
    readers: "public",
    isFinal: true,
    fields: sinceField,
    then: tellAnnulled,
  });
  if (isRemoved(player.name)) return [annulling];
  const mayLift = isAdmin() || !player.suspended_by_admin;
  const mayRecover = isAdmin() || !(may_enrol || player.has_enrolled);

  return [
    !suspended && action("suspend", name, change({ suspended: true }), { readers: "player" }),
    suspended && mayLift && action("lift", name, change({ suspended: false })),
    action("rename", name, change({}), { readers: "player", isFinal: true, fields: newName }),
    annulling,
    !suspended &&
      mayRecover &&
      action("recover", name, (values) => send("POST", "/tokens", values), {
        isFinal: true,
        then: ({ token }) => handOver(player.name, token),
      }),
    ...(isAdmin()
      ? [
          action(moderator ? "dismiss" : "appoint", name, change({ moderator: !moderator })),
          action(may_enrol ? "forbid" : "allow", name, change({ may_enrol: !may_enrol })),
          action("remove", name, (values) => send("DELETE", "", values), {
            isFinal: true,
            then() {
              tell(t("act.done"));
              go("moderation");
            },
          }),
        ]
      : []),
  ];
}

/** @param {Match} match @param {Player[]} shielded Those on whom the viewer may not act. */
export function matchActions(match, shielded) {
  const { id, status, annulled, aborted, result, resigned_by, correction, tournament } = match;
  /** @param {Values} values */
  const annul = ({ reason }) => moderate("POST", `/matches/${id}/annul`, { note: reason });
  /** @param {Values} values */
  const erase = (values) => moderate("DELETE", `/matches/${id}/text`, values);
  const fields = () => tournament && h("p", "", t("act.annul.standings"));
  const note = aborted?.note ?? result?.detail;
  /** @param {string | null | undefined} author */
  const isShielded = (author) => shielded.some(({ name }) => name === author);

  const isToAnnul = status === "finished" && !annulled;
  const mayAnnul = !shielded.some((player) => seatedIds(match).includes(player.id));
  const isToErase = Boolean(note || correction?.note);
  // A correction without an author is the admin's.
  const mayErase =
    !(note && isShielded(aborted?.by ?? resigned_by)) &&
    !(correction?.note && (correction.by ? isShielded(correction.by) : !isAdmin()));
  return [
    isToAnnul && mayAnnul && action("annul", "", annul, { readers: "public", isFinal: true, fields }),
    isToErase && mayErase && action("erase", "", erase, { isFinal: true }),
    ((isToAnnul && !mayAnnul) || (isToErase && !mayErase)) && onlyTheAdmin(),
  ];
}

/** @param {Tournament} tournament @param {Player[]} shielded */
export function tournamentActions(tournament, shielded) {
  const { id, name, name_locked, hidden, organiser_id } = tournament;
  if (shielded.some((player) => player.id === organiser_id)) return [onlyTheAdmin()];
  /** @param {object} changes @returns {(values: Values) => Promise<unknown>} */
  const change = (changes) => (values) =>
    moderate("PATCH", `/tournaments/${id}`, { ...changes, ...values });
  const mayUndo = isAdmin() || !isOrganiser(tournament);
  // A reason, even an empty one, tells the server that this is no organiser's change.
  const retitle = change({ reason: "" });
  return [
    (mayUndo || !name_locked) && action("retitle", name, retitle, { fields: () => newName(name) }),
    !hidden && action("hide", name, change({ hidden: true })),
    hidden && (mayUndo ? action("show", name, change({ hidden: false })) : onlyTheAdmin()),
  ];
}

/** Closes those that are given, and none that has come since.
 * @param {Report[]} reports @param {boolean} areTheLast Then the queue is next. */
export function closeAction(reports, areTheLast) {
  if (!isAdmin() && reports.some((report) => report.admin_only))
    return reports.length === 1 && onlyTheAdmin();
  /** @param {Values} values */
  async function close(values) {
    for (const { id } of reports) await moderate("POST", `/reports/${id}/close`, values);
  }
  function then() {
    tell(t("act.done"));
    if (areTheLast) go("moderation");
  }
  return action(reports.length > 1 ? "close_all" : "close", "", close, { then });
}
