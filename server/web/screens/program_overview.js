// The organisers' card in a hosted tournament: its hosts, and who has a program that can play.
// One request gives each entrant's newest version, and the one that plays. An entrant's other
// versions are read only while their row is open.
import { button, nameTag, orEmpty, section } from "../core/controls.js";
import { arrange, h, update } from "../core/dom.js";
import { input, radios } from "../core/forms.js";
import { language, nameOf, t } from "../core/i18n.js";
import { isComputer } from "../core/matches.js";
import { complain } from "../core/messages.js";
import { isWaiting, readPrograms, takesPrograms } from "../core/programs.js";
import { every, pollWhenDue } from "../core/time.js";
import { isUnderWay } from "../core/tournaments.js";
import { deadlineText } from "./program_entrant.js";
import { createProgramForm } from "./program_form.js";
import { hostsPanel } from "./program_hosts.js";
import { startersFold } from "./program_starters.js";
import { createVersions, stateBadge } from "./program_versions.js";
import { pupilName } from "./roster_slips.js";
import { participants } from "./tournament_tables.js";

/** @import { Event } from '../core/tournaments.js' */
/** @import { Program, Standing } from '../core/types.js' */
/** @import { HostWatch } from './program_hosts.js' */
/** @typedef {{row: Standing, title: string, state: string, newest?: Program, playing?: Program}} Entrant */

/** Those who need the organiser come first. */
const STATES = ["none", "failed", "waiting", "ready"];
const ROWS_AT_A_TIME = 30;
const NAMES_IN_WARNING = 8;
const SHORTEST_POLL_MS = 3000;
/** A large field has a larger answer. */
const POLL_MS_FOR_EACH = 20;
const CLOSED_POLL_MS = 30000;

const collator = new Intl.Collator(language, { numeric: true });

/** Without case or accents, as it is searched. @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Those who need a program, in the order of the list.
 * @param {Event} event @param {Program[]} programs @returns {Entrant[]} */
function entrantsOf({ standings }, programs) {
  const newestOf = new Map([...programs].reverse().map((one) => [one.player_id, one]));
  const playingOf = new Map(programs.filter((one) => one.plays).map((one) => [one.player_id, one]));
  return participants(standings)
    .filter((row) => (row.withdrawn ? newestOf.has(row.player_id) : !isComputer(row.name)))
    .map((row) => {
      const { label = null, external_id = null, name, player_id } = row;
      const [newest, playing] = [newestOf.get(player_id), playingOf.get(player_id)];
      const title = pupilName({ label, external_id, player: name });
      return { row, title, newest, playing, state: playing ? "ready" : (newest?.status ?? "none") };
    })
    .sort(
      (a, b) =>
        STATES.indexOf(a.state) - STATES.indexOf(b.state) || collator.compare(a.title, b.title),
    );
}

/** @param {Entrant} entrant */
function summaryOf({ row, title, state, newest, playing }) {
  const remarks = [
    row.label && row.label !== row.name && nameTag(row.name),
    row.withdrawn && t("tournament.withdrawn"),
    newest && h("bdi", "", (playing ?? newest).filename),
    playing && newest && !newest.plays && t(`program.newer.${newest.status}`),
  ].flatMap((remark) => (remark ? [" · ", remark] : []));
  const name = h("span", "", h("bdi", "", title), " ", h("small", "", remarks.slice(1)));
  return [name, stateBadge(state)];
}

/** @param {Event} first @param {string} player @param {() => Promise<unknown>} onHandedIn */
function createRow(first, player, onHandedIn) {
  const summary = h("summary");
  const versions = createVersions();
  const handIn = createProgramForm(first, player, onHandedIn);
  const fold = h(
    "details",
    { ontoggle: () => readVersions().catch(complain) },
    summary,
    h("div", "pair", versions.element, handIn.element),
  );
  /** What the overview says of the entrant, and what it said when their versions were read. */
  let [known, knownAtReading] = ["", ""];

  async function readVersions() {
    const asked = known;
    if (!fold.open || asked === knownAtReading) return;
    const programs = await readPrograms(first.id, { player });
    if (asked !== known) return;
    knownAtReading = asked;
    versions.draw(programs);
    handIn.suggest(programs[0]?.protocol);
  }

  return {
    element: h("li", "", fold),
    isInUse: () => fold.open || fold.contains(document.activeElement),
    /** @param {Entrant} entrant @param {Event} event */
    draw(entrant, event) {
      update(summary, summaryOf(entrant));
      handIn.element.hidden = entrant.row.withdrawn || !takesPrograms(event);
      const before = known;
      known = [entrant.newest?.id, entrant.newest?.status, entrant.playing?.id].join();
      if (known !== before) readVersions().catch(complain);
    },
  };
}

/** @param {Event} first @param {HostWatch} hosts @param {AbortSignal} signal */
export function createOverview(first, hosts, signal) {
  let event = first;
  /** Null until they are read. @type {Program[] | null} */
  let programs = null;
  /** @type {Entrant[]} */
  let entrants = [];
  let readings = 0;
  let drawnReading = 0;
  let most = ROWS_AT_A_TIME;
  let tookPrograms = takesPrograms(first);
  /** @type {Map<string, ReturnType<typeof createRow>>} */
  const rows = new Map();
  const deadline = h("p");
  const hostPart = hostsPanel(hosts, signal);
  const list = h("ul", { class: "entries folds", "aria-label": t("overview.entrants") });
  const more = button(t("page.more"), showMore);
  const counts = new Map(["all", ...STATES].map((state) => [state, h("b")]));
  /** @type {[string, import('../core/dom.js').Child][]} */
  const choices = [...counts].map(([state, count]) => [state, [t(`program.${state}`), " ", count]]);
  const search = input(t("overview.search"), { name: "search", type: "search" });
  // In a form, which keeps its radio buttons apart from all others.
  const filters = h(
    "form",
    { class: "filters", hidden: true, oninput: filterAfresh },
    radios(t("overview.entrants"), "state", choices),
    search,
  );
  filters.addEventListener("submit", (submission) => submission.preventDefault());

  function filterAfresh() {
    most = ROWS_AT_A_TIME;
    rows.clear();
    drawRows();
  }

  function showMore() {
    const shown = list.children.length;
    most += ROWS_AT_A_TIME;
    drawRows();
    list.children[shown]?.querySelector("summary")?.focus();
  }

  /** A row that is open or has the focus keeps its place, though a new version changes its state.
   * @param {Entrant[]} shown */
  function withRowsInUse(shown) {
    const places = [...list.children];
    const inUse = entrants.flatMap((entrant) => {
      const row = rows.get(entrant.row.player_id);
      return row?.isInUse() ? [{ entrant, place: places.indexOf(row.element) }] : [];
    });
    const ordered = shown.filter((one) => !inUse.some(({ entrant }) => entrant === one));
    for (const { entrant, place } of inUse.sort((a, b) => a.place - b.place))
      ordered.splice(place, 0, entrant);
    return ordered;
  }

  function drawRows() {
    const values = new FormData(filters);
    const sought = folded(String(values.get("search")).trim());
    const fitting = entrants.filter(
      ({ state, title, row }) =>
        [state, "all"].includes(String(values.get("state"))) &&
        (!sought || folded(`${title} ${nameOf(row.name)}`).includes(sought)),
    );
    const shown = fitting.slice(0, most);
    const items = withRowsInUse(shown).map((entrant) => {
      const { player_id } = entrant.row;
      const row = rows.get(player_id) ?? createRow(event, player_id, read);
      rows.set(player_id, row);
      row.draw(entrant, event);
      return row.element;
    });
    arrange(list, orEmpty(items, "overview.nobody"));
    more.hidden = shown.length === fitting.length;
  }

  function draw(latest = event) {
    event = latest;
    tookPrograms = takesPrograms(event);
    hostPart.hidden = deadline.hidden = !isUnderWay(event);
    update(deadline, deadlineText(event));
    if (!programs) return;
    entrants = entrantsOf(event, programs);
    for (const [state, count] of counts)
      update(count, entrants.filter((one) => [one.state, "all"].includes(state)).length);
    filters.hidden = entrants.length === 0;
    drawRows();
  }

  async function read() {
    const reading = ++readings;
    const found = await readPrograms(first.id, { latest: true });
    if (reading < drawnReading) return;
    [programs, drawnReading] = [found, reading];
    draw();
  }

  function pauseMs() {
    const usualMs = Math.max(SHORTEST_POLL_MS, POLL_MS_FOR_EACH * entrants.length);
    if (!programs || takesPrograms(event) || programs.some(isWaiting)) return usualMs;
    return isUnderWay(event) ? CLOSED_POLL_MS : Infinity;
  }

  pollWhenDue(pauseMs, signal, read);
  every(1000, signal, () => tookPrograms !== takesPrograms(event) && draw());
  const element = section(
    t("overview.title"),
    hostPart,
    deadline,
    filters,
    h("div", "", list, more),
    startersFold(),
  );
  element.classList.add("programs");

  return {
    element,
    draw,
    /** What an organiser should know before the start, as it is at this moment. */
    async warnings() {
      await Promise.all([read(), hosts.read()]);
      const titlesIn = (/** @type {string[]} */ states) =>
        entrants.flatMap(({ state, row, title }) =>
          states.includes(state) && !row.withdrawn ? title : [],
        );
      const [lacking, waiting] = [titlesIn(["none", "failed"]), titlesIn(["waiting"])];
      const rest = lacking.length > NAMES_IN_WARNING ? ["…"] : [];
      const names = [...lacking.slice(0, NAMES_IN_WARNING), ...rest].join(" · ");
      return [
        lacking.length > 0 && t("overview.warn.lacking", { count: lacking.length, names }),
        waiting.length > 0 && t("overview.warn.waiting", { count: waiting.length }),
        !hosts.latest?.present && t("overview.warn.no_host"),
      ].filter((text) => text !== false);
    },
  };
}
