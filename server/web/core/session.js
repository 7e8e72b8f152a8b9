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

/** The server's last refusal of a token whose player is suspended.
 * @type {{token: string, reason: string | null, contact: string | null} | null} */
let refusal = null;

/** Null unless the player is suspended. */
export const suspension = () => (current && current.token === refusal?.token ? refusal : null);

export const isSuspended = () => Boolean(suspension());

/** What the server has just said of this token's player.
 * @param {string} token @param {Record<string, any> | null} problem Null if they are not suspended. */
export function noteSuspension(token, problem) {
  const next = problem && { token, reason: problem.reason, contact: problem.contact };
  if (current?.token !== token || JSON.stringify(suspension()) === JSON.stringify(next)) return;
  refusal = next;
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
