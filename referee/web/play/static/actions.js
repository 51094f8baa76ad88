// Everything that the host can do, with its key. Whether the rules allow it is the server's to say.

import { h } from "./base/dom.js";
import { language, languages, switchTo, t } from "./base/language.js";
import { chooseCamera, chooseGame, chooseRules } from "./dialogs/choices.js";
import { openPhotoFinish } from "./dialogs/finish.js";
import { howToPlay, menu } from "./dialogs/menu.js";
import { joinLate, nameNext, pickPlayer } from "./dialogs/people.js";
import { openPhones } from "./dialogs/phones.js";
import { openPile } from "./dialogs/pile.js";
import { falseStart, missedRound, whoLost } from "./dialogs/rulings.js";
import { beatName, isMuted, nextBeat } from "./sound.js";
import { closeDialog, isMirrored, openDialog, send, players, prefer, store } from "./store.js";

const on =
  (...screens) =>
  (state) =>
    screens.includes(state.screen);
const always = () => true;
const isSeated = (state) => Boolean(state.players?.length) && state.phase !== "seating";
const inMatch = (state) => isSeated(state) && state.phase !== "set_up" && state.phase !== "over";
const hasCall = (state) => isSeated(state) && Boolean(state.call) && state.phase !== "set_up";
const isFresh = (state) => Boolean(state.players) && !state.rounds_lost;
const canStart = (state) => state.phase === "set_up" && !state.problem;
const hasPile = (state) => state.game === "spoons" && isSeated(state) && state.phase !== "over";
const isMiscounted = (state) => state.pile_fault?.is_miscount;
const mayMoveOn = (state) => on("deal", "verdict")(state) || state.phase === "conferring";
const sends = (name, fields) => () => send(name, fields);
const opens = (view, details) => () => openDialog(view, details);
const confers = (view) => opens(view, { holdsPlay: true });

// Each is [key, label, when it is on offer, what it does]. A key works only while its button shows.
const ACTIONS = {
  carryOn: ["Y", t("Carry on"), (state) => state.offer, sends("answer_offer", { resume: true })],
  startAfresh: ["X", t("No"), (state) => state.offer, sends("answer_offer", { resume: false })],
  countRace: ["Y", t("Yes, count it"), (s) => s.early_race, sends("early_race", { counts: true })],
  dropRace: ["X", t("No"), (state) => state.early_race, sends("early_race", { counts: false })],
  lastNames: ["A", t("Same as last time"), fitsLastNames, sends("last_names")],

  practise: [" ", t("Next"), canStart, sends("practise", { on: true })],
  start: [" ", t("Skip to the deal"), canStart, sends("start")],
  skip: ["E", t("Skip practice"), canStart, sends("start")],
  back: ["BACKSPACE", t("Back"), on("practice"), sends("practise", { on: false })],
  moveOn: [" ", moveOnLabel, mayMoveOn, sends("move_on")],
  resume: [" ", t("Play on"), (state) => state.phase === "paused", sends("resume")],
  retry: [" ", t("Try again"), (state) => state.failure, tryAgain],
  again: [" ", t("Play again"), (state) => state.phase === "over", sends("rematch")],

  dispute: ["W", t("I wasn't last!"), (state) => hasCall(state) && state.call.finish, openPhotoFinish],
  whoLost: ["O", t("Change who lost"), hasCall, confers(whoLost)],
  falseStart: ["F", t("False start"), hasCall, confers(falseStart)],
  missed: ["L", t("You missed a round"), inMatch, confers(missedRound)],
  undo: ["U", (state) => t("Undo {change}", { change: state.undo ?? "" }), (s) => isSeated(s) && s.undo, sends("undo")],
  pause: ["P", pauseLabel, inMatch, pauseOrResume],
  newMatch: ["R", t("New match"), (s) => hasCall(s) || inMatch(s) || s.call, sends("new_match")],

  name: ["N", t("Name players"), isSeated, () => nameNext()],
  players: ["S", t("Players"), isSeated, confers(pickPlayer)],
  join: ["J", t("Deal them in"), isSeated, confers(joinLate)],
  pile: ["4", t("Point out the spoons"), hasPile, openPile],
  vouch: ["5", t("They are all there"), isMiscounted, sends("vouch_for_pile")],
  allHere: ["6", t("Everyone is here"), (state) => state.faceless, sends("all_here")],

  camera: ["K", t("Cameras"), (state) => state.cameras, opens(chooseCamera, { needsNoMatch: true })],
  phone: ["7", t("Add a phone"), (state) => state.phones && state.game !== "spoons", openPhones],
  game: ["G", t("Game"), isFresh, opens(chooseGame)],
  rules: ["3", t("House rules"), isFresh, opens(chooseRules)],
  howTo: ["T", t("How to play"), (state) => state.game, confers(howToPlay)],
  mirror: ["I", mirrorLabel, always, () => prefer("mirror", !isMirrored())],
  beat: ["B", () => t("“Pass!” beat: {speed}", { speed: beatName() }), always, nextBeat],
  mute: ["M", () => (isMuted() ? t("Sound: off") : t("Sound: on")), always, () => prefer("mute", !isMuted())],
  language: ["9", () => languages[nextLanguage()], always, () => switchTo(nextLanguage())],
  menu: ["H", t("Host's menu"), always, opens(menu, { needsNoMatch: true })],
};
const KEY_NAMES = { " ": t("Space"), BACKSPACE: "⌫" };

function fitsLastNames(state) {
  const isUnnamed = (player) => !player.is_named;
  const fits = state.screen === "set_up" && state.last_names.length === players().length;
  return fits && !state.offer && players().length > 0 && players().every(isUnnamed);
}

function moveOnLabel({ phase }) {
  return { over: t("Who won?"), dealing: t("Dealt!"), playing: t("Dealt!") }[phase] ?? t("Go on");
}

function nextLanguage() {
  const codes = Object.keys(languages);
  return codes[(codes.indexOf(language) + 1) % codes.length];
}

function mirrorLabel() {
  return isMirrored() ? t("Mirror: on") : t("Mirror: off");
}

function pauseLabel(state) {
  return state.phase === "paused" ? t("Play on") : t("Pause");
}

function pauseOrResume() {
  send(store.state.phase === "paused" ? "resume" : "pause");
}

function tryAgain() {
  send("camera", { index: store.state.camera ?? 0 });
}

export const isOffered = (name) => Boolean(ACTIONS[name][2](store.state));

export function button(name, style, content) {
  const [key, label, , run] = ACTIONS[name];
  function onclick() {
    const from = store.dialog;
    run();
    if (from && store.dialog === from) closeDialog();
  }
  return h(
    "button",
    { class: style, disabled: !isOffered(name), onclick, "data-key": name, "data-hotkey": key },
    content ?? h("span", typeof label === "function" ? label(store.state) : label),
    h("kbd", KEY_NAMES[key] ?? key),
  );
}

/** The button, or nothing if it is not on offer. */
export const offered = (name, style) => isOffered(name) && button(name, style);
