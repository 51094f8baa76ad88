// The screens on which no round is being played.

import { h } from "/base/dom.js";
import { button, offered } from "/actions.js";
import { cameraButtons } from "/dialogs/choices.js";
import { livePicture } from "/picture.js";

const notice = (headline, ...more) =>
  h("div.notice.stack", h("img", { src: "/base/pig.svg", alt: "" }), h("h1", headline), more);

export const wait = () => ({ body: notice("Getting the camera ready…") });

export const stopped = () => ({
  body: notice("Referee has stopped", h("p.hint", "To play on, start it again in the terminal.")),
});

export function camera(state) {
  const kept = state.players ? " The scores are kept, and we play on as soon as it is back." : "";
  return {
    title: "No picture",
    body: notice(
      "I can't see anything",
      h("p.hint", (state.failure ?? state.trouble ?? "") + kept),
      state.cameras.length > 1 && [
        h("p.hint.soft", "Or use another camera:"),
        cameraButtons(state),
      ],
    ),
    buttons: [h("span.gap"), button("retry", "primary")],
  };
}

export function paused(state) {
  const isPaused = state.phase === "paused";
  return {
    title: isPaused ? "Paused" : "Waiting",
    body: h(
      "div.beside",
      livePicture(state),
      h(
        "aside.stack.break",
        h("h1", isPaused ? "Paused" : "Hold on!"),
        h("p.hint", "Nothing counts for now. The scores are kept."),
        ["sitOut", "seats", "join", "leave", "findSeats"].map((name) => button(name)),
      ),
    ),
    buttons: [button("undo"), button("mirror"), h("span.gap"), offered("resume", "primary")],
  };
}
