import { ApiError, request } from "../core/api.js";
import { button, carefulButton, heading, link, section, toast } from "../core/controls.js";
import { h } from "../core/dom.js";
import { form, input } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { address, go, redraw } from "../core/router.js";
import { session, setSession } from "../core/session.js";

/** @import { Player } from '../core/types.js' */

/** @param {string} [value] */
const nameField = (value) =>
  input(t("account.name"), { name: "name", value, required: true, autocomplete: "username" });

/** @param {string} key @param {string} name @param {'new' | 'current'} kind */
function passwordField(key, name, kind, required = true) {
  const attributes = { name, type: "password", required, autocomplete: `${kind}-password` };
  return input(t(key), attributes, required ? undefined : t("account.password.help"));
}

/**
 * Gives a general refusal the words that fit this form.
 * @param {string} code
 * @param {string} exact
 */
const reword = (code, exact) => (/** @type {ApiError} */ error) => {
  throw error.code === code ? new ApiError(error.status, { code: exact }) : error;
};

/** @param {Record<string, string>} body */
async function signIn(body) {
  const { token } = await request("POST", "/tokens", { body, token: null }).catch(
    reword("unauthorized", "wrong_password"),
  );
  const { id, name } = await request("GET", "/me", { token });
  setSession({ id, name, token });
  go("");
}

/** @param {Record<string, string>} values */
async function signUp(values) {
  const body = { name: values.name, password: values.password || null };
  const { id, name, token } = await request("POST", "/players", { body });
  setSession({ id, name, token });
  go("");
}

/** @param {Record<string, string>} body */
async function change(body) {
  const { name } = await request("PATCH", "/me", { body }).catch(
    reword("forbidden", "wrong_current_password"),
  );
  const now = session();
  // A new password ends every other token, the stream's included.
  if (now) setSession({ ...now, name, ...(body.password && { eventsToken: undefined }) });
  toast(t("account.saved"));
  redraw();
}

async function signOut() {
  const tokens = [session()?.token, session()?.eventsToken];
  // Forgotten first, so that a shared computer is safe even if the server cannot be reached.
  setSession(null);
  go("");
  for (const token of tokens) if (token) await request("DELETE", "/tokens/current", { token });
}

async function removeAccount() {
  await request("DELETE", "/me");
  setSession(null);
  go("");
}

const signInCard = () =>
  section(
    t("account.sign_in"),
    form(
      t("account.sign_in"),
      signIn,
      nameField(),
      passwordField("account.password", "password", "current"),
    ),
  );

function visitorCards() {
  const fields = [nameField(), passwordField("account.password", "password", "new", false)];
  return [
    signInCard(),
    section(
      t("account.sign_up"),
      h("p", "", t("account.optional")),
      form(t("account.sign_up"), signUp, fields),
    ),
  ];
}

/** @param {Player} me */
function playerCards(me) {
  return [
    section(t("account.your_name"), form(t("account.rename"), change, nameField(me.name))),
    section(
      t("account.password"),
      h("p", "", t(me.has_password ? "account.password.change" : "account.password.why")),
      form(
        t("account.set_password"),
        change,
        me.has_password && passwordField("account.current_password", "current_password", "current"),
        passwordField("account.new_password", "password", "new"),
      ),
    ),
    !me.has_password && signInCard(),
    section(
      t("account.leaving"),
      h(
        "div",
        "row",
        me.has_password
          ? button(t("account.sign_out"), signOut)
          : carefulButton(t("account.sign_out"), t("account.sign_out.ask"), signOut),
        carefulButton(t("account.delete"), t("account.delete.ask"), removeAccount),
      ),
    ),
  ];
}

export async function accountScreen() {
  /** @type {Player | null} */
  const me =
    session() &&
    (await request("GET", "/me").catch((error) => (session() ? Promise.reject(error) : null)));
  const profile = me && link(t("account.profile"), address("player", me.name), "button");
  return h(
    "div",
    "stack",
    heading(t("account.title"), profile),
    h("div", "pair", me ? playerCards(me) : visitorCards()),
  );
}
