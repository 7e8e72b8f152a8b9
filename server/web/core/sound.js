// Calls a player who is not looking by a sound, if they want one.
import { recall, remember } from "./storage.js";

const NOTES_HZ = [660, 880];
const NOTE_S = 0.14;

/** @type {AudioContext | undefined} */
let audio;

export const wantsSound = () => recall("sound") === true;

export function chime() {
  if (!wantsSound()) return;
  const context = (audio ??= new AudioContext());
  void context.resume();
  NOTES_HZ.forEach((frequency, index) => {
    const start = context.currentTime + index * NOTE_S;
    const tone = new OscillatorNode(context, { frequency });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 2 * NOTE_S);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_S);
  });
}

/** @param {boolean} on */
export function setSound(on) {
  remember("sound", on);
  chime();
}

// A browser lets a page start sounding only from a click.
addEventListener("click", () => wantsSound() && void (audio ??= new AudioContext()).resume());
