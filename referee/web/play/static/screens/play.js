// The scoreboard. It must stay still: a flicker at the first signal would give the secret away.

import { h } from "/base/dom.js";
import { button, offered } from "/actions.js";
import { scoreboard } from "/parts.js";
import { callInWords, dealInWords, GAMES } from "/words.js";

export function play(state) {
  const of = state.rules.rounds ? ` · ${state.rules.rounds - state.rounds_lost} to go` : "";
  return {
    title: `Round ${state.deal.number}${of}`,
    body: [
      h("h2", `Four of a kind? Quietly ${GAMES[state.game].signal}!`),
      scoreboard(state),
      h(
        "p.hint.soft",
        state.call && `Last round: ${callInWords(state).headline} · `,
        dealInWords(state.deal),
      ),
    ],
    buttons: [
      offered("dispute"),
      state.call && button("undo"),
      button("byHand"),
      button("redeal"),
      button("pause"),
      button("beat"),
    ],
  };
}
