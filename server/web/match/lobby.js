// What a visitor can do to a match that has not begun.
import { button, carefulButton, link, shareBox } from "../core/controls.js";
import { h } from "../core/dom.js";
import { listOf, nameOf, t } from "../core/i18n.js";
import { myInvitation, myNameIn, otherSide, SIDES } from "../core/matches.js";
import { address } from "../core/router.js";
import { recall } from "../core/storage.js";
import { alertChoices } from "../screens/alert_choices.js";
import { act, offer } from "./acts.js";
import { openSeats } from "./seats.js";

/** @import { Match, Side } from '../core/types.js' */

/** @param {Match} match @param {Side} you */
function teamActions(match, you) {
  const other = otherSide(you);
  const hasCompany = match.player_ids.x.length + match.player_ids.o.length > 1;
  const changeSide = () => act(match, "leave").then(() => act(match, "join", { side: other }));
  return [
    hasCompany && openSeats(match, other) > 0 && button(t("match.change_side"), changeSide),
    button(t("match.leave"), () => act(match, "leave")),
    hasCompany &&
      match.creator === myNameIn(match) &&
      carefulButton(t("match.abort"), t("match.abort.ask"), () => act(match, "abort")),
  ];
}

/** @param {Match} match */
export function lobbyActions(match) {
  /** @param {string} label @param {Side} [side] */
  const join = (label, side) => button(label, () => act(match, "join", { side }), "primary");
  const awaited = match.invited.length > 0 && t("match.awaited", { names: listOf(match.invited) });
  const clock = match.clock && h("small", "wide", t("match.clock_starts"));
  const invitation = myInvitation(match);
  if (invitation) {
    const text = t("match.invites", {
      name: nameOf(match.creator),
      side: invitation.side.toUpperCase(),
    });
    const decline = button(t("match.decline"), () => act(match, "leave"));
    return [offer(text, join(t("match.accept")), decline), clock];
  }
  if (match.you) {
    const seeking = recall("seeking") === match.id;
    const cancel = button(t("match.cancel"), () => act(match, "abort"));
    return [
      h("p", "wide", seeking ? t("match.seeking") : awaited || t("match.share")),
      !seeking && shareBox(address("match", match.id)),
      clock,
      alertChoices(),
      ...(match.team_size > 1 ? teamActions(match, match.you) : [cancel]),
    ];
  }
  const open = SIDES.filter((side) => openSeats(match, side));
  return [
    ...open.map((side) => join(t("match.join", { side: side.toUpperCase() }), side)),
    awaited && h("p", "wide", awaited, " ", link(t("match.sign_in"), address("account"))),
    open.length > 0 && clock,
  ];
}
