// Every version of a tournament that the page hears of passes through here.
import { get } from "./api.js";
import { refreshName } from "./identity.js";
import { Store } from "./store.js";

/** @import { Round, Standing, Tournament } from './types.js' */
/** @typedef {Tournament & {standings: Standing[], played: Round[]}} Event */

/** @type {Store<Event>} */
export const tournaments = new Store();

/** A tournament has no version, so the one that was asked for last counts as the newest. */
let readings = 0;

/** @param {Tournament | undefined} tournament */
const namesOf = (tournament) =>
  JSON.stringify([tournament?.organiser, tournament?.entrants, tournament?.invited]);

/** @param {string} id */
export async function readTournament(id) {
  const reading = ++readings;
  const path = `/tournaments/${encodeURIComponent(id)}`;
  // Read first, so that the tables of a finished tournament are its final ones.
  /** @type {Tournament} */
  const tournament = await get(path);
  const [standings, rounds] = await Promise.all([get(`${path}/standings`), get(`${path}/rounds`)]);
  // It knows people by name alone, and the one that has changed may be the player's.
  if (namesOf(tournament) !== namesOf(tournaments.get(id))) await refreshName().catch(() => null);
  return tournaments.put(
    { ...tournament, standings: standings.items, played: rounds.items },
    reading,
  );
}
