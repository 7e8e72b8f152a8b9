import { ApiError, request } from "../core/api.js";
import { button, carefulButton, heading, link, section } from "../core/controls.js";
import { h } from "../core/dom.js";
import { download } from "../core/downloads.js";
import { form, newPassword } from "../core/forms.js";
import { nameOf, t } from "../core/i18n.js";
import {
  changeAccount,
  hasWayBack,
  removeAccount,
  signIn,
  signInByCode,
  signInBySlip,
  signOut,
  signUp,
  takesNewPlayers,
} from "../core/identity.js";
import { isBackingOut, tell } from "../core/messages.js";
import { playerAddress } from "../core/people.js";
import { address, go, goBack, keepAddress, redraw } from "../core/router.js";
import {
  isSuspended,
  session,
  sessionChanges,
  signedOutName,
  suspension,
} from "../core/session.js";
import { devicesCard } from "./account_devices.js";
import { askWithPassword, codeField, knownPassword, nameField } from "./account_fields.js";
import { forgottenScreen, newPasswordScreen, offerCode, recoveryCard } from "./account_recovery.js";
import { alertChoices } from "./alert_choices.js";
import { invitationsCard } from "./invitation_choice.js";

/** @import { Player, Session } from '../core/types.js' */

/** @param {Record<string, string>} values */
const filledIn = (values) => Object.fromEntries(Object.entries(values).filter(([, text]) => text));

const signInCard = () =>
  section(
    t("account.sign_in"),
    form(
      t("account.sign_in"),
      (values) => signIn(values).then(() => (isSuspended() ? go("account") : goBack())),
      nameField({ value: nameOf(signedOutName() ?? "") }),
      knownPassword("account.password", "password"),
    ),
    h("p", "", link(t("recovery.forgot"), address("account", "forgotten"))),
  );

function codeCard() {
  /** @param {Record<string, string>} values */
  async function submit({ code }) {
    const tournament = await signInByCode(code.trim());
    if (isSuspended()) go("account");
    else if (tournament) go("tournament", tournament);
    else goBack();
  }
  const field = codeField("account.code", "code");
  return section(t("account.slip"), form(t("account.code.use"), submit, field));
}

const signUpCard = () =>
  section(
    t("account.sign_up"),
    h("p", "", t("account.optional")),
    form(
      t("account.sign_up"),
      (values) =>
        signUp(filledIn(values))
          .then(() => offerCode(values.password))
          .then(goBack),
      nameField(),
      newPassword(t("account.password"), t("account.password.help")),
    ),
  );

const dataCard = () =>
  section(
    t("account.data"),
    h("p", "", t("account.data.help")),
    h(
      "div",
      "row",
      button(t("account.data.get"), () => download("morpion-my-data.json", "GET", "/me/export")),
    ),
  );

/** @param {Session} player @param {boolean} [hasPassword] */
function deleteButton(player, hasPassword) {
  const label = t("account.delete");
  const question = t("account.delete.ask", { name: nameOf(player.name) });
  return button(label, () =>
    askWithPassword(label, question, hasPassword, (password) => removeAccount(player, password)),
  );
}

/** Each control acts on `player`, whoever is signed in by then. @param {Player} me @param {Session} player
 * @param {HTMLElement} devices */
function playerCards(me, player, devices) {
  /** @param {Record<string, string>} values */
  async function save(values) {
    const name = values.name === shownName ? "" : values.name;
    await changeAccount(player, filledIn({ ...values, name }));
    tell(t("account.saved"));
    await offerCode(values.password);
    redraw();
  }
  // A guest's too is in the field, so that a password manager keeps it with the password.
  const shownName = nameOf(me.name);
  const help = t(
    `account.password.${me.has_password ? "change" : hasWayBack(me) ? "help" : "why"}`,
  );
  const leave = () => signOut(player);
  const leaving = section(
    t("account.leaving"),
    h(
      "div",
      "row",
      hasWayBack(me)
        ? button(t("account.sign_out"), leave)
        : carefulButton(t("account.sign_out"), t("account.sign_out.ask"), leave),
      deleteButton({ ...player, name: me.name }, me.has_password),
    ),
  );
  return [
    section(
      t("account.details"),
      form(
        t("account.save"),
        save,
        nameField({ value: shownName, required: shownName === me.name }),
        newPassword(t("account.new_password"), help),
        me.has_password && knownPassword("account.current_password", "current_password", false),
      ),
    ),
    !me.has_password && codeCard(),
    !me.has_password && signInCard(),
    invitationsCard(me, player),
    h("div", "stack", leaving, recoveryCard(me, player)),
    devices,
    section(t("alerts.title"), alertChoices()),
    dataCard(),
  ];
}

/** @param {Session} player */
function suspendedCards(player) {
  const question = t("account.suspended.ask", { name: nameOf(player.name) });
  const leave = carefulButton(t("account.sign_out"), question, () => signOut(player));
  const { reason, contact } = suspension() ?? {};
  return [
    section(
      t("account.suspension"),
      h("p", "", t("account.suspended")),
      reason && h("p", "", t("account.suspended.why", { reason })),
      h("p", "", contact ? t("account.contact", { contact }) : t("account.no_contact")),
    ),
    dataCard(),
    section(t("account.leaving"), h("div", "row", leave, deleteButton(player))),
  ];
}

const visitorCards = async () =>
  (await takesNewPlayers())
    ? [h("div", "stack", codeCard(), signInCard()), h("div", "", signUpCard())]
    : [codeCard(), signInCard()];

/** @type {import('../core/types.js').Screen} */
export async function accountScreen(part, signal) {
  // The router sees to the other changes of player.
  sessionChanges.listen(({ isAnother, inPassing }) => isAnother && inPassing && redraw(), signal);
  /** @param {import('../core/dom.js').Child} cards @param {HTMLElement} [beside] */
  const view = (cards, beside) =>
    h("div", "stack", heading(t("account.title"), beside), h("div", "pair", cards));
  const player = session();
  if (part === "forgotten") return forgottenScreen();
  if (!player) return view(await visitorCards());
  if (isSuspended()) return view(suspendedCards(player));
  /** @type {[Player, HTMLElement]} */
  const [me, devices] = await Promise.all([
    request("GET", "/me", { token: player.token }),
    devicesCard(player),
  ]);
  if (part === "password" && !me.has_password) return newPasswordScreen(player);
  const profile = link(t("account.profile"), playerAddress(me.name, me.id), "button");
  return view(playerCards(me, player, devices), profile);
}

export const membersOnly = () =>
  h(
    "div",
    "narrow stack",
    heading(t("account.members")),
    h("p", "", t("account.members.help")),
    codeCard(),
    signInCard(),
  );

const deadLink = () =>
  h(
    "div",
    "narrow stack",
    heading(t("account.dead_link")),
    h("p", "", t("error.dead_link")),
    codeCard(),
  );

/** The token leaves the address, and so the history, before anything else happens. One that signs
 * nobody in comes back, so that its typing can be mended.
 * @type {import('../core/types.js').Screen} */
export async function slipScreen(token, signal, { detail }) {
  const typed = `${address("sign-in", token)}${detail && `/${encodeURIComponent(detail)}`}`;
  const landing = detail ? address("tournament", detail) : address("");
  keepAddress(landing);
  try {
    const tournament = await signInBySlip(token);
    // The link's last part may be mistyped too, and the server knows what it should be.
    if (tournament && tournament !== detail && location.hash === landing)
      location.replace(address("tournament", tournament));
  } catch (error) {
    if (error instanceof ApiError && error.code === "dead_link") {
      if (!signal.aborted) keepAddress(typed);
      return deadLink();
    }
    if (!isBackingOut(error)) throw error;
  }
  if (!signal.aborted) redraw();
  return h("p", "loading", t("page.loading"));
}
