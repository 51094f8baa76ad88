// Everything that the host can do, with its key. Whether the rules allow it is the server's to say.

import { h } from "/base/dom.js";
import { chooseCamera, chooseGame, chooseRules } from "/dialogs/choices.js";
import { openPhotoFinish } from "/dialogs/finish.js";
import { howToPlay, openMenu } from "/dialogs/menu.js";
import { joinLate, nameNext, whoSitsWhere } from "/dialogs/people.js";
import { openPile } from "/dialogs/pile.js";
import { falseStart, leave, overrule, scoreByHand, sitOut, swapSeats } from "/dialogs/rulings.js";
import { beatName, isMuted, nextBeat } from "/sound.js";
import { closeDialog, isMirrored, openDialog, send, players, prefer, store } from "/store.js";
import { UNDOES } from "/words.js";

const on =
  (...screens) =>
  (state) =>
    screens.includes(state.screen);
const always = () => true;
const isSeated = (state) => Boolean(state.players?.length) && state.phase !== "seating";
const inMatch = (state) => isSeated(state) && state.phase !== "set_up" && state.phase !== "over";
const hasCall = (state) => isSeated(state) && Boolean(state.call) && state.phase !== "set_up";
const isFresh = (state) => Boolean(state.players) && !state.rounds_lost;
const canStart = (state) => state.phase === "set_up" && !state.problem && !state.offer;
const hasPile = (state) => state.game === "spoons" && isSeated(state) && state.phase !== "over";
const isMiscounted = (state) => state.pile_fault?.is_miscount;
const sends = (name, fields) => () => send(name, fields);
const opens = (view, details) => () => openDialog(view, details);

// Each is [key, label, when it is on offer, what it does]. Of two with one key, the first wins.
const ACTIONS = {
  carryOn: ["Y", "Carry on", (state) => state.offer, sends("answer_offer", { resume: true })],
  startAfresh: ["X", "New match", (state) => state.offer, sends("answer_offer", { resume: false })],
  countRace: [
    "Y",
    "Yes, count it",
    (state) => state.early_race,
    sends("early_race", { counts: true }),
  ],
  dropRace: ["X", "No", (state) => state.early_race, sends("early_race", { counts: false })],
  lastNames: ["A", "Same as last time", fitsLastNames, sends("last_names")],

  practise: [
    " ",
    "Next",
    (state) => on("set_up")(state) && canStart(state),
    sends("practise", { on: true }),
  ],
  start: [
    " ",
    "Skip to the deal",
    (state) => on("practice")(state) && canStart(state),
    sends("start"),
  ],
  skip: ["E", "Skip practice", canStart, sends("start")],
  back: ["BACKSPACE", "Back", on("practice"), sends("practise", { on: false })],
  moveOn: [" ", moveOnLabel, on("deal", "verdict"), sends("move_on")],
  resume: [" ", "Play on", (state) => state.phase === "paused", sends("resume")],
  retry: [
    " ",
    "Try again",
    on("camera"),
    () => send("camera", { index: store.state.camera ?? 0 }),
  ],

  dispute: ["W", "I wasn't last!", (state) => hasCall(state) && state.call.finish, openPhotoFinish],
  overrule: ["O", "Overrule", hasCall, opens(overrule)],
  falseStart: ["F", "False start", hasCall, opens(falseStart)],
  void: ["V", "Void", (state) => hasCall(state) && state.call.ruling !== "void", sends("void")],
  undo: ["U", undoLabel, (state) => isSeated(state) && state.undo, sends("undo")],
  byHand: ["L", "Score by hand", inMatch, opens(scoreByHand)],
  redeal: ["D", "Deal again", (state) => state.phase === "playing", sends("redeal")],
  pause: [
    "P",
    pauseLabel,
    inMatch,
    () => send(store.state.phase === "paused" ? "resume" : "pause"),
  ],
  rematch: ["R", "Rematch", (state) => state.phase === "over", sends("rematch")],
  restart: [
    "Z",
    "Restart the match",
    (state) => hasCall(state) && state.phase !== "over",
    sends("rematch"),
  ],

  name: ["N", "Name players", isSeated, () => nameNext()],
  sitOut: [
    "S",
    "Sit out or return",
    (state) => isSeated(state) && state.phase !== "over",
    opens(sitOut),
  ],
  seats: [
    "C",
    "Change seats",
    (state) => isSeated(state) || state.picture?.faces.length,
    changeSeats,
  ],
  join: ["J", "Join late", isSeated, opens(joinLate)],
  leave: ["Q", "Leave the game", isSeated, opens(leave)],
  findSeats: [
    "1",
    "Find faces again",
    (state) => state.players && state.phase !== "over",
    sends("find_seats"),
  ],
  pile: ["4", "Point out the spoons", hasPile, openPile],
  vouch: ["5", "They are all there", isMiscounted, sends("vouch_for_pile")],

  setUp: [
    "2",
    "Back to set-up",
    (state) => state.phase === "over" || (inMatch(state) && isFresh(state)),
    sends("set_up_again"),
  ],
  camera: ["K", "Camera", (state) => state.cameras, opens(chooseCamera, { needsNoMatch: true })],
  game: ["G", "Game", isFresh, opens(chooseGame)],
  rules: ["3", "House rules", isFresh, opens(chooseRules)],
  howTo: ["T", "How to play", (state) => state.game, opens(howToPlay)],
  mirror: [
    "I",
    () => `Mirror: ${isMirrored() ? "on" : "off"}`,
    always,
    () => prefer("mirror", !isMirrored()),
  ],
  beat: ["B", () => `“Pass!” beat: ${beatName()}`, always, nextBeat],
  mute: ["M", () => `Sound: ${isMuted() ? "off" : "on"}`, always, () => prefer("mute", !isMuted())],
  menu: ["H", "Host's menu", always, openMenu],
};
const KEY_NAMES = { " ": "Space", BACKSPACE: "⌫" };

function fitsLastNames(state) {
  const isUnnamed = (player) => !player.is_named;
  const fits = state.screen === "set_up" && state.last_names.length === players().length;
  return fits && !state.offer && players().length > 0 && players().every(isUnnamed);
}

function moveOnLabel(state) {
  return state.phase === "over" ? "Who won?" : "Dealt!";
}

function undoLabel(state) {
  return `Undo ${UNDOES[state.undo] ?? ""}`.trim();
}

function pauseLabel(state) {
  return state.phase === "paused" ? "Play on" : "Pause";
}

function changeSeats() {
  const needsEverySeat = !isSeated(store.state) || players().some((player) => !player.seat);
  openDialog(needsEverySeat ? whoSitsWhere : swapSeats);
}

export function action(name) {
  const [key, label, when, run] = ACTIONS[name];
  return {
    key,
    label: typeof label === "function" ? label(store.state) : label,
    isOffered: Boolean(when(store.state)),
    run() {
      closeDialog();
      run();
    },
  };
}

export function actionFor(key) {
  return Object.keys(ACTIONS)
    .map(action)
    .find((one) => one.key === key && one.isOffered);
}

export function button(name, style, content) {
  const { key, label, isOffered, run } = action(name);
  const keyName = KEY_NAMES[key] ?? key;
  return h(
    "button",
    { class: style, disabled: !isOffered, onclick: run, "data-key": name },
    content ?? h("span", label),
    h("kbd", keyName),
  );
}

/** The button, or nothing if it is not on offer. */
export const offered = (name, style) => action(name).isOffered && button(name, style);
