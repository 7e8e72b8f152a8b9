// Who is playing in this browser. All of its tabs share one session.
import { Channel } from "./channel.js";
import { recall, remember } from "./storage.js";

/** @import { Session } from './types.js' */

/**
 * Sent when the player, their name, their token or their suspension changes. `isAnother` is true unless it is the same
 * player. `inPassing` marks a change in the middle of something that they are doing.
 * @type {Channel<{isAnother: boolean, inPassing: boolean}>}
 */
export const sessionChanges = new Channel();

/** @type {Session | null} */
let current = recall("session");

export const session = () => current;

/** The name of the player whose token was ended from elsewhere, until they have seen to it.
 * @returns {string | null} */
export const signedOutName = () => (current ? null : recall("signed_out"));

/** The token that the server last refused because its player is suspended. @type {string | null} */
let suspendedToken = null;

export const isSuspended = () => current?.token === suspendedToken;

/** What the server has just said of this token's player. @param {string} token @param {boolean} suspended */
export function noteSuspension(token, suspended) {
  if (current?.token !== token || isSuspended() === suspended) return;
  suspendedToken = suspended ? token : null;
  sessionChanges.send({ isAnother: false, inPassing: true });
}

/** @param {Session | null} next */
function adopt(next, inPassing = false) {
  const changed = next?.token !== current?.token || next?.name !== current?.name;
  const isAnother = next?.id !== current?.id;
  current = next;
  if (changed) sessionChanges.send({ isAnother, inPassing });
}

/** @param {Session | null} next */
export function setSession(next, inPassing = false) {
  remember("signed_out", null);
  remember("session", next);
  adopt(next, inPassing);
}

/** Unless someone else has signed in meanwhile. @param {string} token @param {Partial<Session>} changes */
export function amendSession(token, changes) {
  // Another tab's change may be stored, but not yet announced.
  adopt(recall("session"));
  if (current?.token === token) setSession({ ...current, ...changes });
}

/** The server has refused this token. @param {string} token */
export function loseSession(token) {
  adopt(recall("session"));
  if (current?.token !== token) return;
  remember("signed_out", current.name);
  remember("session", null);
  adopt(null, true);
}

addEventListener("storage", () => adopt(recall("session")));
