// Asks who a face is, when the referee cannot tell.

import { h } from "../base/dom.js";
import { t, tn } from "../base/language.js";
import { button } from "../actions.js";
import { answers } from "../dialogs/people.js";
import { portrait } from "../parts.js";
import { livePicture } from "../picture.js";
import { faceOf, player } from "../store.js";

export function who(state) {
  const [{ track, candidates }, ...more] = state.questions;
  const face = faceOf(track) ?? { track };
  return {
    title: more.length ? tn("Who is who? {count} face to go", "Who is who? {count} faces to go", more.length + 1) : t("Who is who?"),
    body: h(
      "div.stack.who",
      { "data-key": track.join() },
      h(
        "div.beside",
        livePicture(state),
        h("aside.stack", h("h1", t("Who is this?")), portrait(face), h("p.hint", t("I never guess."))),
      ),
      answers(face, candidates.map(player)),
    ),
    buttons: [button("players"), button("mirror")],
  };
}
