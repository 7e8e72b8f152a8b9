// What the admin has written about the site.
import { request } from "./api.js";
import { Channel } from "./channel.js";

/** @import { Schemas } from './types.js' */

/** @type {Schemas['Site'] | null} */
let site = null;

export const siteChanges = new Channel();

/** Null until the first answer. */
export const siteTexts = () => site;

/** Without a token, so that a suspended player can read them too. */
export async function refreshSite() {
  const fresh = await request("GET", "/site", { token: null });
  if (JSON.stringify(fresh) === JSON.stringify(site)) return;
  site = fresh;
  siteChanges.send();
}
