// Which cards to use, and how to play.

import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { button, offered } from "../actions.js";
import { cards, steps } from "../parts.js";
import { dealInWords, GAMES, roundName } from "../words.js";

export function deal(state) {
  const { number, spoons } = state.deal;
  return {
    title: state.call ? roundName(number) : t("Step 3 of 3: deal"),
    body: [
      state.was_void && h("p.hint", t("That round didn't count. The scores are kept.")),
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
    buttons: [button("beat"), offered("undo"), dealt(state)],
  };
}

/** The big button, and whether the referee will wait for it. */
export function dealt({ counts_in, phase, is_file }) {
  const countdown = counts_in ? t("Starts in {seconds} s", { seconds: counts_in }) : t("I'm watching");
  const watching = counts_in === null ? t("I'll wait for you") : countdown;
  const isTold = ["dealing", "playing"].includes(phase) && !is_file;
  return [h("span.gap.soft", isTold && watching), button("moveOn", "primary")];
}
