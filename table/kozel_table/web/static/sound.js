// Optional sounds and a spoken score. Both are made on the phone, so they need no files and no internet.

import { lang, t } from "./i18n.js";
import { toggle } from "./sheet.js";
import { recall, remember } from "./store.js";

const TUNES = {
  seen: [[520, 0.05]],
  trick: [
    [660, 0.07],
    [880, 0.1],
  ],
  question: [
    [660, 0.12],
    [990, 0.2],
  ],
  offence: [
    [220, 0.25],
    [165, 0.45],
  ],
  alert: [
    [220, 0.12],
    [220, 0.12],
  ],
  catch: [
    [523, 0.1],
    [659, 0.1],
    [784, 0.1],
    [1047, 0.35],
  ],
};

let audio = null;

// A browser lets a page sound only after a touch.
function wake() {
  if (!recall("sound")) return;
  audio ??= new AudioContext();
  audio.resume();
}
addEventListener("click", wake);

function tone(hertz, startS, lengthS, type = "triangle") {
  const [voice, volume] = [audio.createOscillator(), audio.createGain()];
  voice.type = type;
  voice.frequency.value = hertz;
  volume.gain.setValueAtTime(0.25, startS);
  volume.gain.exponentialRampToValueAtTime(0.01, startS + lengthS);
  voice.connect(volume).connect(audio.destination);
  voice.start(startS);
  voice.stop(startS + lengthS);
}

export function play(type) {
  if (!recall("sound") || audio?.state !== "running") return;
  const bleat = Array.from({ length: 11 }, (_, n) => [400 - n * 7 + (n % 2) * 25, 0.085, "sawtooth"]);
  let atS = audio.currentTime;
  for (const [hertz, lengthS, voice] of type === "match" ? bleat : (TUNES[type] ?? [])) {
    tone(hertz, atS, lengthS, voice);
    atS += lengthS;
  }
}

export function speak(text) {
  if (!recall("speech") || !window.speechSynthesis) return;
  const words = new SpeechSynthesisUtterance(text);
  words.lang = lang;
  speechSynthesis.speak(words);
}

export const soundToggles = () => [
  toggle(t("Sounds", "Звуки"), Boolean(recall("sound")), (on) => {
    remember("sound", on ? "on" : null);
    wake();
  }),
  toggle(t("Say the score aloud", "Объявлять счёт голосом"), Boolean(recall("speech")), (on) => {
    remember("speech", on ? "on" : null);
    speak(t("I will say the score.", "Буду объявлять счёт."));
  }),
];
