// The winners and the feats.

import { h } from "../base/dom.js";
import { t, tn } from "../base/language.js";
import { button, offered } from "../actions.js";
import { nameOf } from "../names.js";
import { portrait } from "../parts.js";
import { asSeen, player } from "../store.js";
import { counted, seconds, winInWords } from "../words.js";

const CONFETTI = 36;

export function end(state) {
  const words = winInWords(state);
  const winner = (id) => h("div.winner", h("i.crown"), portrait(player(id)));
  return {
    title: t("The end"),
    body: [
      h("div.confetti", Array.from({ length: CONFETTI }, confetto)),
      h("div.row.winners", { vars: { winners: state.winners.length } }, asSeen(state.winners).map(winner)),
      h("h1.win", { vars: { length: words.length } }, words),
      placings(state),
      h(
        "div.row.feats",
        feat(t("Fastest reaction"), state.fastest),
        feat(t("Longest unnoticed signal"), state.sneakiest),
      ),
    ],
    buttons: [
      offered("dispute"),
      offered("undo"),
      button("newMatch"),
      h("span.gap"),
      button("again", "primary"),
    ],
  };
}

/** Everyone's place in this match, and their wins over the evening. */
function placings({ placings, tonight, rules }) {
  const wins = new Map(tonight.wins);
  const line = ([id, place]) =>
    h(
      "li",
      h("b", `${place}. `),
      nameOf(player(id)),
      rules.rounds && `: ${counted.losses(player(id).losses)}`,
      wins.has(id) && h("span.wins", { role: "img", "aria-label": counted.wins(wins.get(id)) }, ` ★${wins.get(id)}`),
    );
  return h(
    "div.placings",
    h("ol.row", [...placings].sort((a, b) => a[1] - b[1]).map(line)),
    h("p.soft", tn("★ Wins tonight, in {count} match", "★ Wins tonight, in {count} matches", tonight.matches)),
  );
}

function feat(title, record) {
  if (!record) return null;
  const [id, time] = record;
  const words = h("div", h("p.soft", title), h("h2", nameOf(player(id)), h("span", seconds(time))));
  return h("div.feat", portrait(player(id)), words);
}

// Scattered by formula, so that a redraw does not shuffle it.
function confetto(_, index) {
  return h("i", {
    vars: { x: (index * 0.618) % 1, delay: (index * index * 0.37) % 1, hue: index * 67 },
  });
}
