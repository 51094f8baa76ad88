// What this tab knows: the server's latest state, and the little that is the tab's own.

import { ask } from "./base/link.js";

const TOAST_TIME = 6000; // milliseconds

export const store = {
  state: { screen: "wait", turn: 0 },
  isConnected: true,
  dialog: null, // {view, ...whatever that view needs}. One that `holdsPlay` stops it.
  toast: null,
  redraw() {},
  take(state) {},
};

export const players = () =>
  (store.state.players ?? [])
    .filter((player) => player.status !== "left")
    .sort((a, b) => (a.seat ?? Infinity) - (b.seat ?? Infinity));
export const playing = () => players().filter((player) => player.status === "playing");
export const player = (id) => store.state.players.find((candidate) => candidate.id === id);
export const faceOf = (track) =>
  store.state.picture?.faces.find((face) => face.track.join() === track.join());

/** A choice that this browser remembers. */
export function preference(name, otherwise) {
  return JSON.parse(localStorage.getItem(name)) ?? otherwise;
}

export function prefer(name, value) {
  localStorage.setItem(name, JSON.stringify(value));
  store.redraw();
}

export const isMirrored = () => preference("mirror", !store.state.is_file && !store.state.rounds);

/** Takes a list from left to right, and gives it as it appears on the screen. */
export const asSeen = (list) => (isMirrored() ? [...list].reverse() : list);

export function openDialog(view, details = {}) {
  store.dialog = { view, ...details };
  store.toast = null;
  store.redraw();
}

export function closeDialog() {
  store.dialog = null;
  store.redraw();
}

let toastTimer;
export function toast(message) {
  store.toast = message;
  clearTimeout(toastTimer);
  if (message) toastTimer = setTimeout(() => toast(null), TOAST_TIME);
  store.redraw();
}

let lastOrder = Promise.resolve(); // they go one at a time, so that none overtakes another

/** Sends the host's word, for the screen that is showing, and says whether it was obeyed. */
export function send(name, fields = {}) {
  const turn = store.state.turn;
  return (lastOrder = lastOrder.then(async () => {
    try {
      const { message, state } = await ask("command", { do: name, turn, ...fields });
      store.take(state);
      if (name !== "hold") toast(message);
      return true;
    } catch (refusal) {
      if (name !== "hold") toast(refusal.message);
      return false;
    }
  }));
}

/** The same from a dialog, which stays open to show a refusal. */
export async function sendAndClose(name, fields) {
  const from = store.dialog;
  if ((await send(name, fields)) && store.dialog === from) closeDialog();
}
