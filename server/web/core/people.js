// People are known by id. Most routes take a name, which may have passed to somebody else since it
// was drawn, so it is looked up again just before it is sent.
import { get } from "./api.js";
import { typedName } from "./i18n.js";
import { address, notFound } from "./router.js";

/** @import { Reader } from './api.js' */
/** @import { Player } from './types.js' */

/** As many as one request takes. */
const MOST_IDS = 200;

/** Whether each is a declared bot, which never changes. @type {Map<string, boolean>} */
const bots = new Map();

/** @param {string[]} ids @param {Reader} [reader] @returns {Promise<Player[]>} */
export async function readPlayers(ids, reader = get) {
  /** @type {Player[]} */
  const players = (await reader("/players", { ids: ids.join(), limit: MOST_IDS })).items;
  for (const { id, bot } of players) bots.set(id, bot);
  return players;
}

/** @param {string} id @param {Reader} [reader] */
export async function readPlayer(id, reader) {
  const [player] = await readPlayers([id], reader);
  if (!player) throw notFound();
  return player;
}

/** @param {string} id @param {Reader} [reader] */
export const presentName = async (id, reader) => (await readPlayer(id, reader)).name;

/** The name is for whoever reads the link. @param {string} name @param {string} id */
export const playerAddress = (name, id) => `${address("player", name)}?id=${id}`;

/**
 * Whom an address means. One that was typed has only a name.
 * @param {string} name @param {URLSearchParams} query @returns {Promise<Player>}
 */
export function playerIn(name, query) {
  const id = query.get("id");
  return id ? readPlayer(id) : get(`/players/${encodeURIComponent(typedName(name))}`);
}

/** False until `learnOfBots` has asked. @param {string} id */
export const isBot = (id) => bots.get(id) ?? false;

/**
 * A match does not say who is a bot. Calls `redraw` if it finds any that were not known.
 * @param {string[]} ids @param {() => void} redraw
 */
export async function learnOfBots(ids, redraw) {
  const unknown = [...new Set(ids)].filter((id) => !bots.has(id)).slice(0, MOST_IDS);
  if (!unknown.length) return;
  // After a failure they are still unknown, so the next drawing asks again.
  const players = await readPlayers(unknown).catch(() => []);
  if (players.some(({ bot }) => bot)) redraw();
}
