// Who may moderate in this tab, and the requests that they make.
//
// A moderator is the signed-in player. The admin is no player: their token lives in this tab's
// session storage, beside whoever is signed in, and only this file ever sends it.
import { ApiError, request, withQuery } from "./api.js";
import { Channel } from "./channel.js";
import { accountReadings, refreshName } from "./identity.js";
import { isSuspended, session, sessionChanges } from "./session.js";
import { poll } from "./time.js";

/** @typedef {'admin' | 'moderator' | null} Role */

const ADMIN_KEY = "morpion.admin";
const WAITING_POLL_MS = 30000;
/** More reports than this show as "20+". */
const MOST_COUNTED = 20;

/** Sent when `role()` changes. `lost` is the one before, if the server took it away.
 * @type {Channel<{lost: Role}>} */
export const roleChanges = new Channel();

/** How many reports are open, as text, or "" for none. @type {Channel<string>} */
export const waitingCounts = new Channel();

/** Sent after each act made here, so that what is on the screen is read again. @type {Channel<void>} */
export const actsDone = new Channel();

/** @type {string | null} */
let adminToken = null;
/** The player's id, if their account last said that they are a moderator. @type {string | null} */
let moderatorId = null;
/** @type {Role} */
let announced = null;

/** @returns {Role} */
export function role() {
  if (adminToken) return "admin";
  return moderatorId === session()?.id && !isSuspended() ? "moderator" : null;
}

export const isAdmin = () => role() === "admin";

function announce(isLost = false) {
  if (role() === announced) return;
  const lost = isLost ? announced : null;
  announced = role();
  roleChanges.send({ lost });
  countWaiting().catch(() => undefined);
}

/** @param {string | null} token */
function keepAdminToken(token, isLost = false) {
  adminToken = token;
  try {
    if (token) sessionStorage.setItem(ADMIN_KEY, token);
    else sessionStorage.removeItem(ADMIN_KEY);
  } catch {
    // Where storage is forbidden, it lasts until the page is loaded again.
  }
  announce(isLost);
}

/** @param {string} typed */
export async function signInAsAdmin(typed) {
  // A header holds bytes, and the token may have any characters.
  const token = String.fromCharCode(...new TextEncoder().encode(typed.trim()));
  // It changes nothing, and unlike any reading it is refused to a moderator's token too.
  await request("PATCH", "/site", { token, body: {} }).catch((error) => {
    throw [401, 403].includes(error.status) ? new ApiError(401, { code: "not_admin" }) : error;
  });
  keepAdminToken(token);
}

export const signOutAdmin = () => keepAdminToken(null);

/** A refusal may mean that the right is gone. @param {string} method @param {string} path
 * @param {import('./api.js').Options} [options] */
async function send(method, path, options) {
  const token = adminToken ?? session()?.token;
  try {
    return await request(method, path, { ...options, token });
  } catch (error) {
    const status = error instanceof ApiError && error.status;
    if (status === 401 && token === adminToken) keepAdminToken(null, true);
    if (status === 403 && !adminToken) await refreshName().catch(() => undefined);
    throw error;
  }
}

/** @type {import('./api.js').Reader} */
export const readAsModerator = (path, query = {}) => send("GET", withQuery(path, query));

/** @param {string} method @param {string} path @param {object} body */
export const moderate = (method, path, body) =>
  // One whose answer was lost may have been done all the same.
  send(method, path, { body }).finally(() => actsDone.send());

/** It also finds out if the right has been taken away. */
export async function countWaiting() {
  if (!role()) return;
  const page = await readAsModerator("/reports", { status: "open", limit: MOST_COUNTED });
  waitingCounts.send(`${page.items.length || ""}${page.next_cursor ? "+" : ""}`);
}

export function startModerating() {
  accountReadings.listen((me) => {
    moderatorId = me.moderator ? me.id : null;
    announce(!me.moderator);
  });
  sessionChanges.listen(() => announce());
  void poll(() => WAITING_POLL_MS, new AbortController().signal, countWaiting);
  try {
    adminToken = sessionStorage.getItem(ADMIN_KEY);
  } catch {
    // Storage is forbidden, so none was kept.
  }
  announce();
}
