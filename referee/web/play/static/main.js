// Draws the server's state, and passes on the host's keys.

import { h, patch } from "./base/dom.js";
import { t } from "./base/language.js";
import { follow } from "./base/link.js";
import { button, offered } from "./actions.js";
import { listen } from "./keys.js";
import { showPictures } from "./picture.js";
import { camera, paused, stopped, wait } from "./screens/breaks.js";
import { deal } from "./screens/deal.js";
import { end } from "./screens/end.js";
import { play } from "./screens/play.js";
import { rounds } from "./screens/rounds.js";
import { practice, setUp } from "./screens/set-up.js";
import { verdict } from "./screens/verdict.js";
import { who } from "./screens/who.js";
import { announce, isSpeaker, keepBeat } from "./sound.js";
import { closeDialog, send, store } from "./store.js";
import { warnings } from "./warnings.js";
import { GAMES } from "./words.js";

const SCREENS = { wait, camera, set_up: setUp, practice, who, deal, play, paused, verdict, end, rounds };
const stage = document.getElementById("stage");
const dialog = document.getElementById("dialog");
const thisTab = crypto.randomUUID();
let dialogShown = null;
let isHolding = false;
let heldAt = 0; // the turn

store.redraw = () => {
  const { state, isConnected } = store;
  const name = isConnected ? state.screen : "stopped";
  const { title, body, buttons } = (isConnected ? SCREENS[name] : stopped)(state);
  patch(
    stage,
    h(
      "header",
      h("img", { src: "base/pig.svg", alt: "" }),
      h("strong.game", GAMES[state.game]?.name ?? t("Referee")),
      h("span.where", title),
      isConnected && headerButtons(name),
    ),
    h("main", { "data-key": name, "data-screen": name }, body),
    h("div.warnings", { role: "alert" }, isConnected && name !== "rounds" && warnings(state), !store.dialog && toast()),
    h("footer", { "data-key": name }, buttons),
  );
  drawDialog();
  holdPlay(isConnected && Boolean(store.dialog?.holdsPlay));
  keepBeat(name === "play" && state.phase === "playing");
};

function headerButtons(screen) {
  if (screen === "rounds") return button("language");
  return [offered("pause") || button("language"), button("mute"), button("menu")];
}

/** Nothing counts while the family argues. */
function holdPlay(on) {
  const isForgotten = on && ["dealing", "playing"].includes(store.state.phase);
  if (on === isHolding && !(isForgotten && heldAt !== store.state.turn)) return;
  [isHolding, heldAt] = [on, store.state.turn];
  send("hold", { tab: thisTab, on });
}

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
        h("button", { onclick: closeDialog }, content.close ?? t("Close"), h("kbd", t("Esc"))),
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
  if (state && state.turn < store.state.turn) return; // an order's answer has overtaken it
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

document.title = t("Referee");
store.take = onState;
listen();
dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  closeDialog();
});
store.redraw();
follow("events", onState, isSpeaker);
showPictures();
