// Every version of a tournament that the page hears of passes through here.
import { get, isNotFound, persist } from "./api.js";
import { followTournament } from "./live.js";
import { redraw } from "./router.js";
import { session } from "./session.js";
import { Store } from "./store.js";
import { sleep } from "./time.js";

/** @import { Round, Schemas, Standing, Tournament } from './types.js' */
/**
 * @typedef {object} Tables
 * @property {Standing[]} standings
 * @property {Round[]} played
 * @property {boolean} hasEarlierRounds Which are not in `played`, since a ladder's come in pages.
 * @property {Schemas['Entry']['refusal']} refusal Why the player may not join, as the server says.
 */
/** @typedef {Tournament & Tables} Event */

/**
 * What the page must know of a format. Its texts are `format.NAME` and `format.NAME.help`.
 * @typedef {object} Format
 * @property {('rounds' | 'ends_at')[]} ownSettings Of those that only some formats take.
 * @property {boolean} takesLateEntrants
 * @property {boolean} takesByes Of half a point, which entrants ask for.
 * @property {boolean} hasRounds Which are worth numbering.
 * @property {boolean} eliminates Only the winner of a pairing goes on.
 * @property {boolean} allowsCorrections
 * @property {boolean} forfeitsAbsentees Or else their game is called off, and counts for nobody.
 * @property {('points' | 'score' | 'rating' | 'round_reached')[]} scores The first columns of its standings.
 *   The very first decides the order.
 * @property {('buchholz' | 'sonneborn_berger')[]} tieBreaks The last ones.
 * @property {'bracket' | 'crosstable' | 'progress' | null} chart
 */

/** @type {Format} */
const USUAL = {
  ownSettings: [],
  takesLateEntrants: false,
  takesByes: false,
  hasRounds: true,
  eliminates: false,
  allowsCorrections: true,
  forfeitsAbsentees: true,
  scores: ["points"],
  tieBreaks: [],
  chart: null,
};

/** In the order in which they are offered. @type {Record<string, Partial<Format>>} */
const FORMATS = {
  swiss: {
    ownSettings: ["rounds"],
    takesLateEntrants: true,
    takesByes: true,
    tieBreaks: ["buchholz", "sonneborn_berger"],
    chart: "progress",
  },
  round_robin: { tieBreaks: ["sonneborn_berger"], chart: "crosstable" },
  knockout: { eliminates: true, scores: ["round_reached", "points"], chart: "bracket" },
  ladder: {
    ownSettings: ["ends_at"],
    takesLateEntrants: true,
    hasRounds: false,
    allowsCorrections: false,
    forfeitsAbsentees: false,
    scores: ["score", "rating"],
  },
};

export const FORMAT_NAMES = Object.keys(FORMATS);

/** @param {string} name @returns {Format} */
export const formatOf = (name) => ({ ...USUAL, ...FORMATS[name] });

/** As its creator, or as a co-organiser. @param {Tournament} tournament */
export const isOrganiser = ({ organiser_id, organiser_ids }) =>
  [organiser_id, ...organiser_ids].includes(session()?.id ?? "");

/** The player's row of the standings. @param {Pick<Event, 'standings'>} event */
export const myStanding = ({ standings }) =>
  standings.find(({ player_id }) => player_id === session()?.id);

/** A row without a rank is only on the class list. @param {Pick<Event, 'standings'>} event */
export function isEntered(event) {
  const row = myStanding(event);
  return Boolean(row?.rank && !row.withdrawn);
}

/** @param {Tournament} tournament */
export const isUnderWay = ({ status }) => status === "open" || status === "running";

/** @param {Event} event */
export const allPairings = ({ played }) => played.flatMap((round) => round.pairings);

/** An entrant's, in one round.
 * @param {Event} event @param {Standing | undefined} row @param {number | null | undefined} round */
export const pairingOf = ({ played }, row, round) =>
  played
    .find((one) => one.round === round)
    ?.pairings.find(({ player_ids }) => Object.values(player_ids).includes(row?.player_id ?? ""));

/** @type {Store<Event>} */
export const tournaments = new Store();

/** A tournament has no version, so the one that was asked for last counts as the newest. */
let readings = 0;

/** As many as "Earlier games" adds. */
const MORE_PAGES = 5;
/** How many pages of rounds the open screen shows. */
let pagesWanted = 1;

/** All of them afresh, since an old round may still have a game under way. @param {string} path */
async function readRounds(path) {
  /** @type {Round[]} */
  const played = [];
  let cursor = null;
  let pages = 0;
  do {
    /** @type {Schemas['RoundList']} */
    const page = await get(`${path}/rounds`, { cursor });
    played.push(...page.items);
    cursor = page.next_cursor;
  } while (cursor && ++pages < pagesWanted);
  return { played, hasEarlierRounds: Boolean(cursor) };
}

/** @param {string} id */
export async function readTournament(id) {
  const reading = ++readings;
  const path = `/tournaments/${encodeURIComponent(id)}`;
  // Read first, so that the tables of a finished tournament are its final ones.
  /** @type {Tournament} */
  const tournament = await get(path);
  const [{ items: standings }, rounds] = await Promise.all([
    get(`${path}/standings`),
    readRounds(path),
  ]);
  const isOutside = isUnderWay(tournament) && !isEntered({ standings });
  const refusal = isOutside ? (await get(`${path}/entry`)).refusal : null;
  return tournaments.put({ ...tournament, standings, ...rounds, refusal }, reading);
}

/** @param {string} id */
export function readEarlierRounds(id) {
  pagesWanted += MORE_PAGES;
  return readTournament(id);
}

/**
 * Reads it again after each change that its stream tells of.
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {Parameters<typeof followTournament>[3]} [boards]
 */
export function keepFresh(id, signal, boards) {
  let isStale = false;
  let isReading = false;
  async function catchUp() {
    isStale = true;
    if (isReading) return;
    isReading = true;
    while (isStale && !signal.aborted) {
      isStale = false;
      const event = await persist(() => readTournament(id), signal).catch((error) => {
        // After a backup from before it was made is restored, the screen must say that it is gone.
        if (isNotFound(error) && !signal.aborted) redraw();
        return null;
      });
      // A large field has larger tables, and more people reading them.
      await sleep(20 * (event?.entrants.length ?? 0) * pagesWanted, signal);
    }
    isReading = false;
  }
  signal.addEventListener("abort", () => (pagesWanted = 1));
  followTournament(id, signal, () => void catchUp(), boards);
}
