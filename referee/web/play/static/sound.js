// The voice and the "pass!" beat. Neither knows anything of a signal before its verdict.

import { language, t } from "./base/language.js";
import { prefer, preference, store } from "./store.js";
import { callInWords, firstInWords, winInWords } from "./words.js";

const BEATS = [
  [t("off"), 0],
  [t("slow"), 3000],
  [t("steady"), 2000],
  [t("fast"), 1300],
]; // milliseconds
const JOKE_VOICES = /speech\.synthesis\.voice|eloquence/;
const thisTab = crypto.randomUUID();
let beat = { every: 0, timer: null };
let audio = null;

export const isMuted = () => preference("mute", false);
const chosenBeat = () => BEATS[preference("beat", 0)] ?? BEATS[0];
export const beatName = () => chosenBeat()[0];
export const nextBeat = () => prefer("beat", (preference("beat", 0) + 1) % BEATS.length);

// Two tabs must not speak at once, so the one that was used last does the talking.
export const isSpeaker = () => localStorage.getItem("speaker") === thisTab;
const takeTheFloor = () => localStorage.setItem("speaker", thisTab);
for (const kind of ["keydown", "pointerdown", "focus"]) window.addEventListener(kind, takeTheFloor);
window.addEventListener("pagehide", () => isSpeaker() && localStorage.removeItem("speaker"));
takeTheFloor();
window.speechSynthesis?.getVoices(); // some browsers load them only once asked

function mayMakeSound() {
  if (!localStorage.getItem("speaker")) takeTheFloor();
  return isSpeaker() && !isMuted();
}

/** Other voices send the words, and so the children's names, to the browser's maker. */
function localVoice() {
  const voices = (window.speechSynthesis?.getVoices() ?? []).filter((voice) => voice.localService);
  const ours = voices.filter((voice) => voice.lang.split(/[-_]/)[0] === language);
  // Safari calls every voice the default, and lists its joke voices first.
  const isMarked = ours.filter((voice) => voice.default).length === 1;
  const merit = ({ default: isDefault, voiceURI, lang }) =>
    4 * (isMarked && isDefault) + 2 * !JOKE_VOICES.test(voiceURI) + (lang === navigator.language);
  return ours.sort((a, b) => merit(b) - merit(a))[0];
}

/** Says whether there was a voice to say it with. */
function speak(words) {
  const voice = localVoice();
  if (!voice) return false;
  const utterance = new SpeechSynthesisUtterance(words);
  utterance.voice = voice;
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
  return true;
}

function chime(...pitches) {
  audio ??= new AudioContext();
  // Until the page has been touched it may not play, and would save up every note for then.
  if (audio.state !== "running" && !navigator.userActivation?.hasBeenActive) return;
  audio.resume();
  pitches.forEach((frequency, index) => {
    const at = audio.currentTime + 0.14 * index;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.4, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + 0.2);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.2);
  });
}

function news(state) {
  if (state.early_race) return t("Was that a real round?");
  if (state.screen === "who") return t("Hold on. Who is this?");
  if (state.screen === "end") return winInWords(state);
  if (state.screen !== "verdict") return null;
  const { headline, why, upshot } = callInWords(state);
  return [headline, why, upshot, firstInWords(state.call)].filter(Boolean).join(" ");
}

const topic = ({ screen, call, early_race }) =>
  early_race ? "race" : `${screen} ${call?.number} ${call?.ruling} ${call?.loser}`;

export function announce(before, state) {
  const words = before.screen !== "wait" && topic(before) !== topic(state) && news(state);
  if (!words) return;
  document.getElementById("spoken").textContent = words;
  if (mayMakeSound() && !speak(words)) chime(784, 659, 523);
}

/** Call on every redraw. A beat that is already going is left alone, so that it stays steady. */
export function keepBeat(isPlaying) {
  if (isMuted()) window.speechSynthesis?.cancel();
  const every = isPlaying ? chosenBeat()[1] : 0;
  if (every === beat.every) return;
  clearInterval(beat.timer);
  beat = { every, timer: every ? setInterval(pass, every) : null };
}

function pass() {
  if (!mayMakeSound() || store.state.early_race) return;
  chime(880);
  speak(t("Pass!"));
}
