// The admin's forms: the site's texts, and a new account.
import { section } from "../core/controls.js";
import { h } from "../core/dom.js";
import { form, input, textArea } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { tell } from "../core/messages.js";
import { moderate, readAsModerator } from "../core/moderating.js";
import { refreshSite } from "../core/site.js";
import { handOver } from "./moderation_actions.js";

/** With `rows`, a text may have several lines. */
const TEXTS = [
  { name: "name", maxlength: 60 },
  { name: "contact", maxlength: 200 },
  { name: "notice", maxlength: 300 },
  { name: "about", maxlength: 4000, rows: 6 },
  { name: "privacy", maxlength: 20000, rows: 10 },
];

/** @type {import('./moderation.js').Part} */
export async function sitePart() {
  /** @type {Record<string, string | null>} */
  let saved = await readAsModerator("/site");
  const fields = TEXTS.map((attributes) => {
    const { name, rows } = attributes;
    const [label, help] = [t(`admin.site.${name}`), t(`admin.site.${name}.help`)];
    const value = saved[name];
    if (!rows) return input(label, { ...attributes, value, autocomplete: "off" }, help);
    const field = textArea(label, { ...attributes, spellcheck: "true" }, help);
    field.querySelector("textarea")?.append(value ?? "");
    return field;
  });
  /** Only what was changed here, so that another tab's changes stay. @param {Record<string, string>} values */
  async function save(values) {
    const changes = Object.entries(values).filter(([name, text]) => text !== (saved[name] ?? ""));
    await moderate("PATCH", "/site", Object.fromEntries(changes));
    saved = values;
    tell(t("account.saved"));
    refreshSite().catch(() => undefined);
  }
  const help = h("p", "", t("admin.site.help"));
  return { content: [section(t("admin.site"), help, form(t("account.save"), save, fields))] };
}

export function newAccountCard() {
  /** @param {Record<string, string>} values */
  async function register(values) {
    const { name, token } = await moderate("POST", "/players", values);
    element.reset();
    void handOver(name, token);
  }
  const name = input(t("account.name"), { name: "name", required: true, autocomplete: "off" });
  const element = form(t("admin.register"), register, name);
  return section(t("admin.account"), h("p", "", t("admin.account.help")), element);
}
