// What the page suggests to a player, at the moment when it begins to matter. A tip is shown once
// to each player of this browser, never over a game that needs them, and it goes with the screen.
import { Channel } from "../core/channel.js";
import { button, link } from "../core/controls.js";
import { t } from "../core/i18n.js";
import { accountReadings, hasWayBack, refreshName } from "../core/identity.js";
import { hasComputer, isHosted, isMyTurn, isOver, matches, myMatches } from "../core/matches.js";
import { tell } from "../core/messages.js";
import { notificationObstacle, wantsNotifications } from "../core/notifications.js";
import { address, screenChanges } from "../core/router.js";
import { isSuspended, session, sessionChanges } from "../core/session.js";
import { recall, remember } from "../core/storage.js";
import { isOrganiser, myStanding, tournaments } from "../core/tournaments.js";
import { reachNote, switchNotifications } from "./alert_choices.js";
import { takesDays } from "./calls.js";

/** @import { Player } from '../core/types.js' */
/** @typedef {{name: string, text: string, action: HTMLElement}} Tip */

const MOST_REMEMBERED = 100;

/** @type {Channel<void>} */
export const tipChanges = new Channel();

/** @type {Tip | null} */
let tip = null;
/** Whether the screen is drawn, and has had no tip yet. */
let isOpenToTip = false;
/** The account as it was last read. @type {Player | null} */
let me = null;
/** Whether the page has seen the player finish a game, or take part in a tournament. */
let hasHistory = false;

/** One that the player may well leave, and come back to. */
const hasLongGame = () =>
  [...myMatches.values()].some(
    (match) =>
      match.status === "active" &&
      !hasComputer(match) &&
      !isHosted(match) &&
      (takesDays(match) || !match.clock),
  );

const hasSomethingToLose = () =>
  hasHistory || hasLongGame() || Object.values(me?.scores ?? {}).some(({ played }) => played);

/** Whether a tip would be in the way, or would be seen by nobody or by a whole room. */
function isBadMoment() {
  const [, screen, id = "", detail] = location.hash.split(/[/?]/);
  const match = screen === "match" ? matches.get(id) : null;
  const isPlaying = match?.you && !isOver(match) && (!takesDays(match) || isMyTurn(match));
  return isPlaying || screen === "account" || detail === "screen" || isSuspended();
}

async function acceptNotifications() {
  dropTip();
  await switchNotifications(true);
  if (wantsNotifications()) tell(reachNote());
}

/** Those that apply, the most pressing first. @returns {Tip[]} */
function fittingTips() {
  const tips = [];
  const obstacle = notificationObstacle();
  if (hasLongGame() && !obstacle && !wantsNotifications() && Notification.permission !== "denied") {
    const action = button(t("tip.notify.do"), acceptNotifications, "quiet");
    tips.push({ name: "notify", text: t("tip.notify"), action });
  }
  // Safari erases what a site has stored after seven days without a visit, and with it the token.
  if (me && !hasWayBack(me) && hasSomethingToLose()) {
    const action = link(t("tip.keep.do"), address("account"));
    tips.push({ name: "keep", text: t("tip.keep"), action });
  }
  // After the password, without which the installed page could not sign in.
  if (hasLongGame() && obstacle === "uninstalled") {
    const action = link(t("tip.install.do"), address("account"));
    tips.push({ name: "notify", text: t("tip.notify"), action });
  }
  return tips;
}

/** @returns {Tip | null} */
export const currentTip = () => (isBadMoment() ? null : tip);

export function dropTip() {
  tip = null;
  tipChanges.send();
}

function consider() {
  const player = session();
  if (!player || !isOpenToTip || document.hidden || isBadMoment()) return;
  /** @type {string[]} */
  const given = recall("tips") ?? [];
  const keyOf = (/** @type {Tip} */ { name }) => `${name} ${player.id}`;
  tip = fittingTips().find((one) => !given.includes(keyOf(one))) ?? null;
  if (!tip) return;
  isOpenToTip = false;
  remember("tips", [keyOf(tip), ...given].slice(0, MOST_REMEMBERED));
  tipChanges.send();
}

export function startTips() {
  accountReadings.listen((account) => {
    me = account;
    consider();
  });
  matches.changes.listen(({ item: match }) => {
    hasHistory ||= Boolean(match.you && match.result);
    consider();
  });
  tournaments.changes.listen(({ item: event }) => {
    hasHistory ||= isOrganiser(event) || Boolean(myStanding(event));
    consider();
  });
  addEventListener("hashchange", () => {
    isOpenToTip = false;
    dropTip();
  });
  screenChanges.listen(() => {
    isOpenToTip = !tip;
    consider();
  });
  sessionChanges.listen(({ isAnother }) => {
    if (!isAnother) return;
    [me, hasHistory] = [null, false];
    dropTip();
    refreshName().catch(() => undefined);
  });
}
