// Recovery codes: getting one, and using it when the password is forgotten.
import { button, heading, link, section } from "../core/controls.js";
import { h } from "../core/dom.js";
import { form, newPassword } from "../core/forms.js";
import { nameOf, t } from "../core/i18n.js";
import { changeAccount, newRecoveryCode, signInByRecoveryCode } from "../core/identity.js";
import { ask } from "../core/messages.js";
import { address, go, redraw } from "../core/router.js";
import { session, signedOutName } from "../core/session.js";
import { refreshSite, siteTexts } from "../core/site.js";
import { askWithPassword, codeField, nameField } from "./account_fields.js";

/** @import { Player, Session } from '../core/types.js' */

/** @param {string} code */
const showCode = (code) =>
  ask(t("recovery.write", { name: nameOf(session()?.name ?? "") }), (accept) => [
    h("p", { class: "recovery-code", translate: "no" }, code),
    h("p", "", t("recovery.secret")),
    h("div", "row", button(t("recovery.done"), accept, "primary")),
  ]);

/** Just after a password is set, which has ended any earlier code. @param {string} [password] */
export async function offerCode(password) {
  const player = session();
  if (!player || !password) return;
  let code = "";
  const make = async () => ({ code } = await newRecoveryCode(player, password));
  const isWanted = await ask(t("recovery.offer"), (accept, back) => {
    back.textContent = t("recovery.not_now");
    const get = button(t("recovery.get"), () => make().then(accept), "primary");
    return h("div", "row", back, get);
  });
  if (isWanted) await showCode(code);
}

/** @param {Player} me @param {Session} player */
export function recoveryCard(me, player) {
  const label = t(me.has_recovery_code ? "recovery.replace" : "recovery.get");
  async function renew() {
    let code = "";
    /** @param {string} [password] */
    const make = async (password) => ({ code } = await newRecoveryCode(player, password));
    const question = t(me.has_recovery_code ? "recovery.replace.ask" : "recovery.get.ask");
    if (!(await askWithPassword(label, question, me.has_password, make))) return;
    await showCode(code);
    redraw();
  }
  const state = t(me.has_recovery_code ? "recovery.have" : "recovery.none");
  return section(t("recovery.title"), h("p", "", state), h("div", "row", button(label, renew)));
}

export async function forgottenScreen() {
  await refreshSite();
  const contact = siteTexts()?.contact;
  const fields = [
    nameField({ value: nameOf(signedOutName() ?? "") }),
    codeField("recovery.title", "recovery_code"),
  ];
  /** @param {Record<string, string>} values */
  const submit = (values) => signInByRecoveryCode(values).then(() => go("account", "password"));
  return h(
    "div",
    "narrow stack",
    heading(t("recovery.forgot"), link(t("page.back"), address("account"), "button")),
    section(t("recovery.with_code"), form(t("account.code.use"), submit, fields)),
    section(
      t("recovery.without_code"),
      h("p", "", contact ? t("account.contact", { contact }) : t("account.no_contact")),
    ),
  );
}

/** For somebody whom a recovery has left without one. @param {Session} player */
export function newPasswordScreen(player) {
  /** @param {Record<string, string>} values */
  async function save({ password }) {
    await changeAccount(player, { password });
    await offerCode(password);
    go("account");
  }
  // The name is there for a password manager, which keeps it with the password.
  const name = nameField({ value: nameOf(player.name), readonly: true });
  const password = newPassword(t("account.new_password"), t("recovery.password.help"));
  password.querySelector("input")?.setAttribute("required", "");
  return h(
    "div",
    "narrow stack",
    heading(t("recovery.password")),
    h(
      "div",
      "card stack",
      h("p", "", t("recovery.used")),
      form(t("account.save"), save, name, password),
    ),
  );
}
