// Who is playing in this browser. All of its tabs share one session.
import { Channel } from "./channel.js";
import { recall, remember } from "./storage.js";

/** @import { Session } from './types.js' */

/** Sent when the player, or their name, changes. @type {Channel} */
export const sessionChanges = new Channel();

/** @type {Session | null} */
let current = recall("session");

export const session = () => current;

/** @param {Session | null} next */
function adopt(next) {
  const changed = next?.token !== current?.token || next?.name !== current?.name;
  current = next;
  if (changed) sessionChanges.send();
}

/** @param {Session | null} next */
export function setSession(next) {
  remember("session", next);
  adopt(next);
}

addEventListener("storage", () => adopt(recall("session")));
