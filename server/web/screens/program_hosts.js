// Whether a host is there to build and play a tournament's programs, and how an organiser starts one.
import { get } from "../core/api.js";
import { Channel } from "../core/channel.js";
import { button, copyText } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { listOf, t } from "../core/i18n.js";
import { post } from "../core/identity.js";
import { confirm } from "../core/messages.js";
import { pollWhenDue } from "../core/time.js";
import { isUnderWay, tournaments } from "../core/tournaments.js";

/** @import { Hosts } from '../core/types.js' */
/** @typedef {ReturnType<typeof watchHosts>} HostWatch */

const ABSENT_POLL_MS = 5000;
const PRESENT_POLL_MS = 15000;

/** It asks only while the tournament is hosted and not over.
 * @param {string} id @param {AbortSignal} signal */
export function watchHosts(id, signal) {
  const watch = {
    /** Null until it is known. @type {Hosts | null} */
    latest: null,
    /** @type {Channel<void>} */
    changes: new Channel(),
    async read() {
      watch.latest = await get(`/tournaments/${id}/hosts`);
      watch.changes.send();
    },
  };
  function pauseMs() {
    const event = tournaments.get(id);
    if (!event?.hosted || !isUnderWay(event)) return Infinity;
    return watch.latest?.present ? PRESENT_POLL_MS : ABSENT_POLL_MS;
  }
  pollWhenDue(pauseMs, signal, watch.read);
  return watch;
}

/** @param {Hosts['items'][number]} host */
function hostItem({ name, jobs, busy, languages, cannot_build }) {
  const names = languages.map((language) => t(`language.${language}`)).join(", ");
  return h(
    "li",
    "",
    h("b", "", h("bdi", "", name)),
    " ",
    h("small", "", t("host.busy", { busy, count: jobs }), " · ", names),
    cannot_build.length > 0 &&
      h("p", "problem", t("host.cannot_build", { names: listOf(cannot_build) })),
  );
}

/** @param {string} token */
const commandWith = (token) => `MORPION_TOKEN=${token} morpion host --server ${location.origin}`;

/** @param {string} command */
const wordsOf = (command) =>
  command.split(" ").flatMap((word, index) => [index > 0 && " ", h("span", "", word)]);

/** The screen may be a projector, so the token is shown only on request, and can be copied unseen. */
function commandHelp() {
  const masked = commandWith("…");
  const command = h("code", "command", wordsOf(masked));
  let token = "";

  /** With a token of its own, so that signing out here does not stop the host. */
  async function fullCommand() {
    token ||= (await post("/tokens", {})).token;
    return commandWith(token);
  }

  async function toggle() {
    const isMasked = command.textContent === masked;
    if (isMasked) await confirm(t("host.show"), t("host.show.ask"));
    update(command, wordsOf(isMasked ? await fullCommand() : masked));
    update(show, t(isMasked ? "host.hide" : "host.show"));
  }

  const show = button(t("host.show"), toggle);
  const copy = button(t("host.copy"), async () => copyText(await fullCommand(), t("host.copied")));
  return h("div", "stack", h("p", "", t("host.help")), command, h("div", "row", copy, show));
}

/** For organisers. @param {HostWatch} hosts @param {AbortSignal} signal */
export function hostsPanel(hosts, signal) {
  const state = h("p", { role: "status" });
  const list = h("ul", "hosts");
  const help = h("details", "", h("summary", "", t("host.start")), commandHelp());
  /** @type {boolean | null} */
  let wasPresent = null;

  function draw() {
    if (!hosts.latest) return;
    const { present, items } = hosts.latest;
    state.className = present ? "" : "problem";
    update(state, present ? t("host.present", { count: items.length }) : t("host.absent"));
    update(list, items.map(hostItem));
    if (present !== wasPresent) help.open = !present;
    wasPresent = present;
  }

  hosts.changes.listen(draw, signal);
  draw();
  return h("div", "stack snug", state, list, help);
}
