// The host's keys and clicks. Neither a bounce nor stray typing may give an order.

import { store } from "./store.js";

const BOUNCE = 300; // milliseconds in which a second press is part of the first
const TYPING = 800; // after a letter that was no key, or a name, for the next to be typing too
const ARROWS = { ARROWLEFT: -1, ARROWUP: -1, ARROWRIGHT: 1, ARROWDOWN: 1 };
const dialog = document.getElementById("dialog");
let last = { key: null, at: -Infinity };
let typedAt = -Infinity;

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || !store.isConnected) return;
  // Under a layout without Latin letters, go by where the key is.
  const isLatin = /^[\x20-\x7e]+$/.test(event.key);
  const key = isLatin ? event.key.toUpperCase() : event.code.replace("Key", "");
  const now = event.timeStamp;
  if (event.target.matches("input:not([type=range]), select")) return;
  if (store.dialog?.onKey?.(key, event)) return event.preventDefault();
  if (store.dialog && key in ARROWS) return moveFocus(ARROWS[key]);
  const isBounce = event.repeat || (key === last.key && now - last.at < BOUNCE);
  last = { key, at: now };
  if ((key === " " || key === "ENTER") && event.target.matches("button")) {
    if (isBounce) event.preventDefault();
    return;
  }
  const layer = store.dialog ? dialog : document.getElementById("stage");
  const buttons = [...layer.querySelectorAll("button[data-hotkey]:enabled")];
  const wanted = buttons.find((button) => button.dataset.hotkey === key);
  const isTyping = key.length === 1 && (!wanted || now - typedAt < TYPING);
  if (isTyping) typedAt = now;
  if (!wanted) return;
  event.preventDefault();
  if (!isBounce && !isTyping) wanted.click();
}

function moveFocus(way) {
  const buttons = [...dialog.querySelectorAll("button:enabled")];
  const next = buttons[buttons.indexOf(document.activeElement) + way];
  if (next && !next.closest(".heading")) next.focus();
}

/** The second half of a double click would land on whatever the first half brought up. */
function onClick(event) {
  const button = event.target.closest("button");
  if (event.detail > 1 && button && !button.matches(".repeats")) {
    event.preventDefault();
    event.stopPropagation();
  }
}

export function listen() {
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", onClick, { capture: true });
  document.addEventListener("submit", (event) => (typedAt = event.timeStamp), { capture: true });
  // A clicked button would keep the focus, and so take the space bar from the big one.
  document.addEventListener("mousedown", (event) => {
    if (!event.target.closest("#stage button, .finish button")) return;
    event.preventDefault();
    if (!store.dialog) document.activeElement.blur();
  });
}
