// What the host may need at any time, and the rules for a newcomer.

import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { button } from "../actions.js";
import { steps } from "../parts.js";
import { GAMES } from "../words.js";

const GROUPS = [
  [t("Put it right"), ["dispute", "whoLost", "missed", "undo"]],
  [t("The match"), ["pause", "players", "newMatch"]],
  [t("The evening"), ["camera", "beat", "howTo"]],
];

export function menu() {
  const group = ([title, names]) =>
    h(
      "section.stack",
      h("h3", title),
      names.map((name) => button(name)),
    );
  return { title: t("The host decides"), body: h("div.menu", GROUPS.map(group)) };
}

export const howToPlay = (state) => ({
  title: t("How to play {name}", GAMES[state.game]),
  body: steps(state),
});
