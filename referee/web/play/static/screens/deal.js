// Which cards to use, and how to play.

import { h } from "/base/dom.js";
import { button } from "/actions.js";
import { cards, steps } from "/parts.js";
import { dealInWords, GAMES } from "/words.js";

export function deal(state) {
  const { number, spoons } = state.deal;
  return {
    title: state.call ? `Round ${number}` : "Step 3 of 3: deal",
    body: [
      state.was_void && h("p.hint", "That round didn't count. The scores are kept."),
      h("h2.deal-words", dealInWords(state.deal)),
      h(
        "div.row.kit",
        cards(state.deal),
        spoons > 0 &&
          h(
            "div.spoons",
            { "aria-hidden": "true" },
            Array.from({ length: spoons }, () => h("i")),
          ),
      ),
      steps(state),
      GAMES[state.game].caveat && h("p.soft.hint", GAMES[state.game].caveat),
    ],
    buttons: [button("beat"), button("pause"), state.call && button("undo"), dealt(state)],
  };
}

/** The big button, and word that the referee will not wait for it. */
export function dealt(state) {
  const watching = state.counts_in ? `Starts in ${state.counts_in} s` : "I'm watching";
  const isTold = state.phase !== "over" && !state.is_file;
  return [h("span.gap.soft", isTold && watching), button("moveOn", "primary")];
}
