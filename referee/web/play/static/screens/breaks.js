// The screens on which no round is being played.

import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { button, offered } from "../actions.js";
import { cameraButtons } from "../dialogs/choices.js";
import { livePicture } from "../picture.js";

const notice = (headline, ...more) =>
  h("div.notice.stack", h("img", { src: "base/pig.svg", alt: "" }), h("h1", headline), more);

export const wait = () => ({ body: notice(t("Getting the camera ready…")) });

export const stopped = () => ({
  body: notice(t("Referee has stopped"), h("p.hint", t("To play on, start it again in the terminal. It opens a new tab."))),
});

export function camera(state) {
  const kept = state.players ? ` ${t("The scores are kept, and we play on as soon as it is back.")}` : "";
  return {
    title: t("No picture"),
    body: notice(
      t("I can't see anything"),
      h("p.hint", (state.failure ?? state.trouble ?? "") + kept),
      state.cameras.length > 1 && [
        h("p.hint.soft", t("Or use another camera:")),
        cameraButtons(state),
      ],
    ),
    buttons: [offered("undo"), offered("missed"), offered("phone"), h("span.gap"), offered("retry", "primary")],
  };
}

export function paused(state) {
  const isPaused = state.phase === "paused";
  return {
    title: isPaused ? t("Paused") : t("Waiting"),
    body: h(
      "div.beside",
      livePicture(state),
      h(
        "aside.stack.break",
        h("h1", isPaused ? t("Paused") : t("Hold on!")),
        h("p.hint", t("Nothing counts for now. The scores are kept.")),
        h("p.hint.soft", t("Click a face to change anything about that player.")),
        button("players"),
      ),
    ),
    buttons: [offered("undo"), button("mirror"), h("span.gap"), offered("resume", "primary")],
  };
}
