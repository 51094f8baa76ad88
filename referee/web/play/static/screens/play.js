// The scoreboard. It must stay still: a flicker at the first signal would give the secret away.

import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { button, offered } from "../actions.js";
import { scoreboard } from "../parts.js";
import { callInWords, dealInWords, GAMES, roundName } from "../words.js";

const WAITING = t("Hold on! Nothing counts while the host decides.");

export function play(state) {
  const of = state.rules.rounds ? ` · ${t("{number} to go", { number: state.rules.rounds - state.rounds_lost })}` : "";
  return {
    title: roundName(state.deal.number) + of,
    body: [
      h("h2", state.phase === "conferring" ? WAITING : t("Four of a kind? Quietly {signal}!", GAMES[state.game])),
      scoreboard(state),
      h(
        "p.hint.soft",
        state.call && `${t("Last round: {headline}", callInWords(state))} · `,
        dealInWords(state.deal),
      ),
    ],
    buttons: [
      offered("dispute"),
      offered("undo"),
      button("missed"),
      button("beat"),
      offered("moveOn", "primary"),
    ],
  };
}
