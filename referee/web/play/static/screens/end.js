// The winners and the feats.

import { h } from "/base/dom.js";
import { button, offered } from "/actions.js";
import { nameOf, portrait } from "/parts.js";
import { player } from "/store.js";
import { seconds, winInWords } from "/words.js";

const CONFETTI = 36;

export function end(state) {
  const words = winInWords(state);
  const winner = (id) => h("div.winner", h("i.crown"), portrait(player(id)));
  return {
    title: "The end",
    body: [
      h("div.confetti", Array.from({ length: CONFETTI }, confetto)),
      h("div.row.winners", { vars: { winners: state.winners.length } }, state.winners.map(winner)),
      h("h1.win", { vars: { length: words.length } }, words),
      h(
        "div.row.feats",
        feat("Fastest reaction", state.fastest),
        feat("Longest unnoticed signal", state.sneakiest),
      ),
    ],
    buttons: [
      offered("dispute"),
      button("undo"),
      button("setUp"),
      h("span.gap"),
      button("rematch", "primary"),
    ],
  };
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
