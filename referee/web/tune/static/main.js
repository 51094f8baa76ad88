// Draws the tuning page from its state.

import { h, patch } from "./base/dom.js";
import { begin, hooks, step } from "./actions.js";
import * as panels from "./panels.js";
import { renderPicture } from "./picture.js";
import { renderPlots } from "./plots.js";
import { state } from "./state.js";

const PANELS = ["header", "transport", "sliders", "legend", "rounds", "corrections"];
const part = (id) => document.getElementById(id);

function render() {
  if (!state.judged) {
    patch(part("header"), h("p.note", { role: "status" }, state.fault));
    return;
  }
  for (const id of PANELS) patch(part(id), panels[id]());
  // A control that has been touched no longer follows its attributes.
  for (const control of document.querySelectorAll("[data-value]")) {
    if (control.value !== control.dataset.value) control.value = control.dataset.value;
  }
  renderPlots(part("plots"));
  renderPicture(part("picture"));
}

let isDue = false;
hooks.render = () => {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    render();
  });
};

hooks.showFit = (result) => {
  const dialog = part("dialog");
  dialog.replaceChildren(panels.fitResult(result, () => dialog.close()));
  dialog.showModal();
};

window.onresize = hooks.render;
window.onbeforeunload = (event) => {
  if (state.draft && panels.isUnsaved()) event.preventDefault();
};
window.onkeydown = (event) => {
  const frames = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!frames || !state.judged || event.altKey || event.target.matches("input, select")) return;
  event.preventDefault();
  step(event.shiftKey ? 10 * frames : frames);
};

begin();
