// Draws the server's state, and passes on the host's keys.

import { h, patch } from "/base/dom.js";
import { follow } from "/base/link.js";
import { actionFor, button } from "/actions.js";
import { showPictures } from "/picture.js";
import { camera, paused, stopped, wait } from "/screens/breaks.js";
import { deal } from "/screens/deal.js";
import { end } from "/screens/end.js";
import { play } from "/screens/play.js";
import { practice, setUp } from "/screens/set-up.js";
import { verdict } from "/screens/verdict.js";
import { announce, isSpeaker, keepBeat } from "/sound.js";
import { closeDialog, store } from "/store.js";
import { warnings } from "/warnings.js";
import { GAMES } from "/words.js";

const SCREENS = { wait, camera, set_up: setUp, practice, deal, play, paused, verdict, end };
const stage = document.getElementById("stage");
const dialog = document.getElementById("dialog");
let dialogShown = null;

store.redraw = () => {
  const { state, isConnected } = store;
  const name = isConnected ? state.screen : "stopped";
  const { title, body, buttons } = (isConnected ? SCREENS[name] : stopped)(state);
  patch(
    stage,
    h(
      "header",
      h("img", { src: "/base/pig.svg", alt: "" }),
      h("strong.game", GAMES[state.game]?.name ?? "Referee"),
      h("span.where", title),
      isConnected && [button("mute"), button("menu")],
    ),
    h("main", { "data-key": name, "data-screen": name }, body),
    h("div.warnings", { role: "alert" }, isConnected && warnings(state), !store.dialog && toast()),
    h("footer", { "data-key": name }, buttons),
  );
  drawDialog();
  keepBeat(name === "play" && state.phase === "playing");
};

function toast() {
  return store.toast && h("p.warning.toast", store.toast);
}

function drawDialog() {
  const wanted = store.dialog;
  const content = wanted?.view(store.state, wanted);
  if (!content) {
    store.dialog = dialogShown = null;
    dialog.close();
    dialog.replaceChildren();
    return;
  }
  const isNew = wanted !== dialogShown;
  dialogShown = wanted;
  if (isNew) dialog.replaceChildren();
  patch(
    dialog,
    h(
      "div.stack",
      h(
        "div.heading",
        h("h2", { id: "dialog-title" }, content.title),
        h("button", { onclick: closeDialog }, content.close ?? "Close", h("kbd", "Esc")),
      ),
      content.body,
      h("div", { role: "alert" }, toast()),
    ),
  );
  if (!dialog.open) dialog.showModal();
  if (isNew) {
    const first =
      dialog.querySelector("[data-first]") ?? dialog.querySelector(".heading + * button");
    first?.focus();
    if (first?.type === "text") first.select();
  }
}

function onState(state) {
  const before = store.isConnected ? store.state : null;
  store.isConnected = state !== null;
  store.state = state ?? store.state;
  // A ruling that was meant for one round must not land on the next.
  if (!state?.players || state.call?.number !== before?.call?.number) {
    if (!state || !store.dialog?.needsNoMatch) store.dialog = null;
  }
  store.redraw();
  if (state && before) announce(before, state);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || !store.isConnected) return;
  // Under a layout without Latin letters, go by where the key is.
  const isLatin = /^[\x20-\x7e]+$/.test(event.key);
  const key = isLatin ? event.key.toUpperCase() : event.code.replace("Key", "");
  if (store.dialog) {
    if (event.target.matches("input:not([type=range]), select")) return;
    if (store.dialog.onKey?.(key, event)) event.preventDefault();
  } else if (!(key === " " && event.target.matches("button"))) {
    const action = actionFor(key);
    if (action) event.preventDefault();
    if (!event.repeat) action?.run();
  }
}

document.addEventListener("keydown", onKey);
// A clicked button would keep the focus, and so take the space bar from the big one.
stage.addEventListener("mousedown", (event) => {
  if (!event.target.closest("button")) return;
  event.preventDefault();
  document.activeElement.blur();
});
dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  closeDialog();
});
store.redraw();
follow("/events", onState, isSpeaker);
showPictures();
