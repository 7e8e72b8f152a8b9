// What a visitor can do to a match that has not begun.
import { button, carefulButton, link, shareBox } from "../core/controls.js";
import { h } from "../core/dom.js";
import { listOf, nameOf, t } from "../core/i18n.js";
import { myInvitation, myNameIn, otherSide, SIDES } from "../core/matches.js";
import { address } from "../core/router.js";
import { recall } from "../core/storage.js";
import { alertChoices } from "../screens/alert_choices.js";
import { act, offer } from "./acts.js";
import { hasShortClock, holdOn } from "./confirming.js";
import { awaitsMyStart, awaitsStart } from "./invitations.js";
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

/** @param {string | false} text */
const line = (text) => text && h("p", "wide", text);

/** @param {Match} match */
function clockNote({ clock, host_confirms, creator }, isMaker = false) {
  const confirmed = isMaker ? "lobby.clock_waits.you" : "lobby.clock_waits";
  const key = host_confirms ? confirmed : "match.clock_starts";
  return clock && h("small", "wide", t(key, { name: nameOf(creator) }));
}

/** @param {Match} match @param {Side} you */
function waysOut(match, you) {
  if (match.team_size > 1) return teamActions(match, you);
  if (match.creator !== myNameIn(match))
    return [button(t("match.leave"), () => act(match, "leave"))];
  return [button(t("match.cancel"), () => act(match, "abort"))];
}

/** For its maker, once it is full. @param {Match} match */
function startOffer(match) {
  const { reason, names } = holdOn(match);
  const text = t(`lobby.hold.${reason}`, { names: listOf(names), count: names.length });
  return offer(
    text,
    button(t("lobby.start"), () => act(match, "join"), "primary"),
  );
}

/** @param {Match} match @param {Side} you */
function whileSeated(match, you) {
  const end = [alertChoices(), ...waysOut(match, you)];
  if (awaitsMyStart(match)) return [startOffer(match), ...end];
  if (awaitsStart(match)) {
    const key = hasShortClock(match) ? "lobby.maker_awaited.short" : "lobby.maker_awaited";
    return [line(t(key, { name: nameOf(match.creator) })), ...end];
  }
  if (recall("seeking") === match.id) return [line(t("match.seeking")), clockNote(match), ...end];
  const isOpen = SIDES.some((side) => openSeats(match, side));
  const share = match.listed ? "lobby.share.listed" : "lobby.share";
  return [
    line(isOpen ? t(share) : t("lobby.share.named", { names: listOf(match.invited) })),
    shareBox(address("match", match.id)),
    clockNote(match, match.creator === myNameIn(match)),
    ...end,
  ];
}

/** @param {Match} match */
export function lobbyActions(match) {
  /** @param {string} label @param {Side} [side] */
  const join = (label, side) => button(label, () => act(match, "join", { side }), "primary");
  const name = nameOf(match.creator);
  const invitation = myInvitation(match);
  if (invitation) {
    const text = t("match.invites", { name, side: invitation.side.toUpperCase() });
    const decline = button(t("match.decline"), () => act(match, "leave"));
    return [offer(text, join(t("match.accept")), decline), clockNote(match)];
  }
  if (match.you) return whileSeated(match, match.you);
  const open = SIDES.filter((side) => openSeats(match, side));
  const signIn = link(t("match.sign_in"), address("account"));
  const kept = t("lobby.kept", { names: listOf(match.invited), count: match.invited.length });
  return [
    line(open.length > 0 && !match.listed && t("lobby.welcome", { name })),
    line(awaitsStart(match) && t("lobby.full")),
    ...open.map((side) => join(t("match.join", { side: side.toUpperCase() }), side)),
    match.invited.length > 0 && h("p", "wide", kept, " ", signIn),
    open.length > 0 && clockNote(match),
  ];
}
