// The card of the account screen on which a player chooses who may invite them.
import { section } from "../core/controls.js";
import { h } from "../core/dom.js";
import { form, labelsOf, radios, reveal, when } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { changeAccount } from "../core/identity.js";
import { tell } from "../core/messages.js";

/** @param {import('../core/types.js').Player} me @param {import('../core/types.js').Session} player */
export function invitationsCard(me, player) {
  const name = "invitations_from";
  const choices = [...(me.enrolled_by_id ? ["class"] : []), "followed", "anybody", "nobody"];
  const element = form(
    t("invitable.apply"),
    (values) => changeAccount(player, values).then(() => tell(t("account.saved"))),
    radios(t("invitable.who"), name, labelsOf("invitable", choices), me.invitations_from),
    choices.map((choice) => when(name, [choice], h("p", "", t(`invitable.${choice}.help`)))),
    h("small", "", t("invitable.help")),
  );
  reveal(element);
  return section(t("invitable.title"), element);
}
