// One entrant's versions, newest first. Each opens on its build log, and its file.
import { get } from "../core/api.js";
import { button } from "../core/controls.js";
import { arrange, h, update } from "../core/dom.js";
import { download } from "../core/downloads.js";
import { dateOf, explain, language, t } from "../core/i18n.js";
import { digestTag, logBox } from "../core/programs.js";

/** @import { Program } from '../core/types.js' */

const FIRST_SHOWN = 4;

/** @param {string} state Its text is `program.STATE`. */
export const stateBadge = (state) => h("span", `readiness ${state}`, t(`program.${state}`));

/** @param {number} bytes */
const sizeOf = (bytes) =>
  Math.ceil(bytes / 1000).toLocaleString(language, { style: "unit", unit: "kilobyte" });

/** @param {Program} first */
function createVersion(first) {
  let program = first;
  /** The status whose log is shown, or on its way. */
  let logged = "";
  const summary = h("summary");
  const facts = h("small");
  const log = h("div");
  const save = () => download(first.filename, "GET", `/programs/${first.id}/file`);
  const saving = button(t("program.download"), save);
  const foot = h("div", "row", saving, facts);
  const fold = h("details", { ontoggle: showLog }, summary, h("div", "stack", log, foot));

  async function showLog() {
    const { id, status } = program;
    if (!fold.open || logged === status) return;
    logged = status;
    if (status === "waiting") return update(log, h("p", "empty", t("program.log.later")));
    try {
      const text = (await get(`/programs/${id}`)).log;
      update(log, text ? logBox(t("program.log"), text) : h("p", "empty", t("program.log.none")));
    } catch (error) {
      logged = "";
      update(log, h("p", "problem", explain(error)));
    }
  }

  return {
    element: h("li", "", fold),
    /** @param {Program} latest @param {boolean} isNewest */
    draw(latest, isNewest) {
      const isNews = !summary.firstChild || latest.status !== program.status;
      program = latest;
      const { filename, created_at, status, plays, protocol, size, sha256 } = program;
      const name = h("span", "", h("bdi", "", filename), " ", h("small", "", dateOf(created_at)));
      update(summary, name, stateBadge(plays ? "plays" : status));
      const parts = [
        !program.has_file && t("program.file_gone"),
        program.language && t(`language.${program.language}`),
        t(`protocol.${protocol}`),
        sizeOf(size),
      ];
      update(facts, `${parts.filter(Boolean).join(" · ")} · `, digestTag(sha256));
      saving.hidden = !program.has_file;
      // Why the newest has failed is what its author came for, until there is a newer one.
      if (isNewest && isNews && status === "failed") fold.open = true;
      void showLog();
    },
    close: () => (fold.open = false),
  };
}

export function createVersions() {
  const list = h("ul", { class: "entries folds", "aria-label": t("program.versions") });
  /** @type {Map<string, ReturnType<typeof createVersion>>} */
  const versions = new Map();
  /** @type {Program[]} */
  let all = [];
  let showsAll = false;
  const more = button(t("program.older"), showAll, "quiet");

  function showAll() {
    showsAll = true;
    draw(all);
    list.children[FIRST_SHOWN]?.querySelector("summary")?.focus();
  }

  /** @param {Program[]} programs */
  function draw(programs) {
    if (programs[0]?.id !== all[0]?.id && all[0]?.status === "failed")
      versions.get(all[0].id)?.close();
    all = programs;
    const shown = all.filter(({ plays }, index) => showsAll || plays || index < FIRST_SHOWN);
    const items = shown.map((program, index) => {
      const version = versions.get(program.id) ?? createVersion(program);
      versions.set(program.id, version);
      version.draw(program, index === 0);
      return version.element;
    });
    arrange(list, items);
    more.hidden = shown.length === all.length;
    element.hidden = all.length === 0;
  }

  const element = h("div", { hidden: true }, list, more);
  return { element, draw };
}
