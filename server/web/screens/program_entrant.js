// An entrant's card in a hosted tournament: handing in, their versions, and their games.
import { section } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { dateOf, t } from "../core/i18n.js";
import { deadlineOf, isWaiting, readPrograms, takesPrograms } from "../core/programs.js";
import { every, pollWhenDue } from "../core/time.js";
import { isEntered, isUnderWay, myStanding } from "../core/tournaments.js";
import { createProgramForm } from "./program_form.js";
import { createOwnGames } from "./program_games.js";
import { startersFold } from "./program_starters.js";
import { createVersions } from "./program_versions.js";

/** @import { Event } from '../core/tournaments.js' */
/** @import { Program } from '../core/types.js' */
/** @import { HostWatch } from './program_hosts.js' */

const TRIAL_POLL_MS = 2000;
/** A version may also come from another device, or from an organiser. */
const IDLE_POLL_MS = 30000;

/** @param {Event} event */
export function deadlineText(event) {
  if (!takesPrograms(event)) return t("program.closed");
  const deadline = deadlineOf(event);
  return deadline ? t("program.until", { date: dateOf(deadline) }) : t("program.until_start");
}

/** Where the entrant stands, in a sentence or two. @param {Program[]} versions */
function standingOf(versions) {
  const [newest] = versions;
  const playing = versions.find(({ plays }) => plays);
  return [
    newest && !newest.plays && t(`program.newest.${newest.status}`, { filename: newest.filename }),
    playing ? t("program.playing", { filename: playing.filename }) : t("program.not_playing"),
  ].filter(Boolean);
}

/** @param {Event} first @param {HostWatch} hosts @param {AbortSignal} signal */
export function createEntrantCard(first, hosts, signal) {
  let event = first;
  const player = myStanding(first)?.player_id ?? "";
  /** Null until they are read. @type {Program[] | null} */
  let programs = null;
  let readings = 0;
  const state = h("p", { class: "lead", role: "status" });
  const deadline = h("p");
  const host = h("p");
  const handIn = createProgramForm(first, null, read);
  const versions = createVersions();
  const starters = startersFold();
  const games = createOwnGames(first, signal);

  async function read() {
    const reading = ++readings;
    const found = await readPrograms(first.id, { player });
    if (reading !== readings) return;
    if (!programs && !found.length && !starters.hidden) starters.open = true;
    programs = found;
    update(state, standingOf(programs).join(" "));
    versions.draw(programs);
    handIn.suggest(programs[0]?.protocol);
  }

  /** The whole list may be long, so it is read again only if the short one shows a need. */
  async function check() {
    if (!programs || programs.slice(1).some(isWaiting)) return read();
    const latest = await readPrograms(first.id, { player, latest: true });
    const known = programs.filter(({ plays }, index) => plays || index === 0);
    if (JSON.stringify(latest) !== JSON.stringify(known)) await read();
  }

  function pauseMs() {
    if (!programs) return TRIAL_POLL_MS;
    // The end fails the versions that still wait.
    if (!isUnderWay(event)) return programs.some(isWaiting) ? TRIAL_POLL_MS : Infinity;
    return hosts.latest?.present && programs.some(isWaiting) ? TRIAL_POLL_MS : IDLE_POLL_MS;
  }

  function drawTimes() {
    handIn.element.hidden = starters.hidden = !isEntered(event) || !takesPrograms(event);
    state.hidden = deadline.hidden = host.hidden = !isUnderWay(event) || !isEntered(event);
    update(deadline, deadlineText(event));
    const present = hosts.latest?.present;
    host.className = present === false ? "problem" : "";
    update(host, hosts.latest && t(present ? "host.there" : "host.awaited"));
  }

  pollWhenDue(pauseMs, signal, check);
  hosts.changes.listen(drawTimes, signal);
  // The deadline passes without a word from the server.
  every(1000, signal, drawTimes);
  const element = section(
    t("program.yours"),
    h("div", "stack snug", state, deadline, host),
    h("div", "pair", h("div", "stack", handIn.element, starters), versions.element),
    games.element,
  );
  element.classList.add("programs");
  return {
    element,
    /** @param {Event} latest */
    draw(latest) {
      event = latest;
      games.draw(event);
      drawTimes();
    },
  };
}
