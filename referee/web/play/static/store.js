// What this tab knows: the server's latest state, and the little that is the tab's own.

import { ask } from "/base/link.js";

const TOAST_TIME = 6000; // milliseconds

export const store = {
  state: { screen: "wait" },
  isConnected: true,
  dialog: null, // {view, ...whatever that view needs}
  toast: null,
  redraw() {},
};

export const players = () =>
  (store.state.players ?? [])
    .filter((player) => player.status !== "left")
    .sort((a, b) => (a.seat ?? Infinity) - (b.seat ?? Infinity));
export const playing = () => players().filter((player) => player.status === "playing");
export const player = (id) => store.state.players.find((candidate) => candidate.id === id);
export const atSeat = (seat) => players().find((candidate) => candidate.seat === seat);

/** A choice that this browser remembers. */
export function preference(name, otherwise) {
  return JSON.parse(localStorage.getItem(name)) ?? otherwise;
}

export function prefer(name, value) {
  localStorage.setItem(name, JSON.stringify(value));
  store.redraw();
}

export const isMirrored = () => preference("mirror", !store.state.is_file);

/** Takes a list in seat order, and gives it as the seats appear on the screen. */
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

/** Sends the host's word, and says whether it was obeyed. */
export async function send(name, fields = {}) {
  try {
    toast((await ask("/command", { do: name, ...fields })).message);
    return true;
  } catch (refusal) {
    toast(refusal.message);
    return false;
  }
}

/** The same from a dialog, which stays open to show a refusal. */
export async function sendAndClose(name, fields) {
  const from = store.dialog;
  if ((await send(name, fields)) && store.dialog === from) closeDialog();
}
