import { ApiError, request } from "../core/api.js";
import { button, carefulButton, heading, link, section } from "../core/controls.js";
import { h } from "../core/dom.js";
import { form, input, newPassword } from "../core/forms.js";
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
import { isSuspended, session, sessionChanges, signedOutName } from "../core/session.js";
import { alertChoices } from "./alert_choices.js";
import { invitationsCard } from "./invitation_choice.js";

/** @import { Player, Session } from '../core/types.js' */

/** @param {Record<string, unknown>} [more] */
export const nameField = (more) =>
  input(t("account.name"), { name: "name", required: true, autocomplete: "username", ...more });

/** @param {string} key @param {string} name */
const knownPassword = (key, name, required = true) =>
  input(t(key), { name, type: "password", required, autocomplete: "current-password" });

/** @param {Record<string, string>} values */
const filledIn = (values) => Object.fromEntries(Object.entries(values).filter(([, text]) => text));

const signInCard = () =>
  section(
    t("account.sign_in"),
    form(
      t("account.sign_in"),
      (values) => signIn(values).then(goBack),
      nameField({ value: nameOf(signedOutName() ?? "") }),
      knownPassword("account.password", "password"),
    ),
  );

function codeCard() {
  /** @param {Record<string, string>} values */
  async function submit({ code }) {
    const tournament = await signInByCode(code.trim());
    if (tournament) go("tournament", tournament);
    else goBack();
  }
  const field = input(t("account.code"), {
    name: "code",
    required: true,
    maxlength: 64,
    // The next pupil at this computer must not be offered it.
    autocomplete: "off",
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
  });
  return section(t("account.slip"), form(t("account.code.use"), submit, field));
}

const signUpCard = () =>
  section(
    t("account.sign_up"),
    h("p", "", t("account.optional")),
    form(
      t("account.sign_up"),
      (values) => signUp(filledIn(values)).then(goBack),
      nameField(),
      newPassword(t("account.password"), t("account.password.help")),
    ),
  );

/** Each control acts on `player`, whoever is signed in by then. @param {Player} me @param {Session} player */
function playerCards(me, player) {
  /** @param {Record<string, string>} values */
  async function save(values) {
    const name = values.name === shownName ? "" : values.name;
    await changeAccount(player, filledIn({ ...values, name }));
    tell(t("account.saved"));
    redraw();
  }
  // A guest's too is in the field, so that a password manager keeps it with the password.
  const shownName = nameOf(me.name);
  const help = t(
    `account.password.${me.has_password ? "change" : hasWayBack(me) ? "help" : "why"}`,
  );
  const leave = () => signOut(player);
  const removal = t("account.delete.ask", { name: shownName });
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
    section(t("alerts.title"), alertChoices()),
    section(
      t("account.leaving"),
      h(
        "div",
        "row",
        hasWayBack(me)
          ? button(t("account.sign_out"), leave)
          : carefulButton(t("account.sign_out"), t("account.sign_out.ask"), leave),
        carefulButton(t("account.delete"), removal, () => removeAccount(player)),
      ),
    ),
  ];
}

/** @param {Session} player */
function suspendedCard(player) {
  const question = t("account.suspended.ask", { name: nameOf(player.name) });
  const leave = carefulButton(t("account.sign_out"), question, () => signOut(player));
  return section(t("account.leaving"), h("p", "", t("error.suspended")), h("div", "row", leave));
}

const visitorCards = async () =>
  (await takesNewPlayers())
    ? [h("div", "stack", codeCard(), signInCard()), h("div", "", signUpCard())]
    : [codeCard(), signInCard()];

/** @type {import('../core/types.js').Screen} */
export async function accountScreen(_, signal) {
  // The router sees to the other changes of player.
  sessionChanges.listen(({ isAnother, inPassing }) => isAnother && inPassing && redraw(), signal);
  /** @param {import('../core/dom.js').Child} cards @param {HTMLElement} [beside] */
  const view = (cards, beside) =>
    h("div", "stack", heading(t("account.title"), beside), h("div", "pair", cards));
  const player = session();
  if (!player) return view(await visitorCards());
  if (isSuspended()) return view(suspendedCard(player));
  /** @type {Player} */
  const me = await request("GET", "/me", { token: player.token });
  const profile = link(t("account.profile"), playerAddress(me.name, me.id), "button");
  return view(playerCards(me, player), profile);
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
