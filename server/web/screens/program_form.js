// The form by which a program is handed in, by its entrant or by an organiser.
import { ApiError } from "../core/api.js";
import { form, input, radios } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { create, reword } from "../core/identity.js";
import { tell } from "../core/messages.js";

/** @import { Event } from '../core/tournaments.js' */

const LARGEST_FILE = 4 * 1024 * 1024;
/** The largest file takes this long when a whole class shares a poor connection. */
const SENDING_MS = 120000;
/** CodinGame's protocol can describe no other. */
const CODINGAME_GAME = "ultimate";

/** @param {string} code */
const refusal = (code) => new ApiError(400, { code });

/** Refuses what the server would, without the wait. @param {File[]} files */
async function contentOf([file, ...others]) {
  if (!file) throw refusal("no_file");
  if (others.length) throw refusal("several_files");
  if (file.size > LARGEST_FILE) throw refusal("program_too_large");
  // A folder cannot be read, nor can a file that was saved again after it was chosen.
  const bytes = await file.arrayBuffer().catch(() => Promise.reject(refusal("unreadable_file")));
  if (!bytes.byteLength) throw refusal("empty_file");
  return new Blob([bytes]);
}

/** @param {HTMLElement} zone @param {HTMLInputElement} chooser */
function takeDrops(zone, chooser) {
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    if (event.dataTransfer?.files.length) chooser.files = event.dataTransfer.files;
  });
}

/**
 * @param {Event} event
 * @param {string | null} player The id of somebody else, for whom an organiser hands it in.
 * @param {() => Promise<unknown>} onHandedIn
 */
export function createProgramForm({ id, game }, player, onHandedIn) {
  const zone = input(t("program.file"), { name: "file", type: "file" }, t("program.file.help"));
  const chooser = /** @type {HTMLInputElement} */ (zone.querySelector("input"));
  zone.classList.add("drop-zone");
  takeDrops(zone, chooser);
  const protocols = radios(t("program.protocol"), "protocol", [
    ["json", t("protocol.json")],
    ["codingame", t("protocol.codingame")],
  ]);
  let isProtocolChosen = false;
  protocols.addEventListener("change", () => (isProtocolChosen = true));

  /** @param {Record<string, string>} values */
  async function handIn({ protocol }) {
    const files = [...(chooser.files ?? [])];
    const body = await contentOf(files);
    const filename = files[0].name;
    const query = new URLSearchParams({
      filename,
      ...(protocol && { protocol }),
      ...(player && { player }),
    });
    const path = `/tournaments/${id}/programs?${query}`;
    await create(path, body, SENDING_MS).catch(reword("body_too_large", "program_too_large"));
    chooser.value = "";
    tell(t("program.handed_in", { filename }));
    // It is in, so a failure here must not look like a refusal. The list catches up by itself.
    await onHandedIn().catch(() => undefined);
  }

  return {
    element: form(t("program.hand_in"), handIn, zone, game === CODINGAME_GAME && protocols),
    /** The next version most likely speaks as the last did. @param {string | undefined} protocol */
    suggest(protocol = "json") {
      if (isProtocolChosen) return;
      for (const radio of protocols.querySelectorAll("input"))
        radio.checked = radio.value === protocol;
    },
  };
}
