// The host's rulings that need a player picked.

import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { button } from "../actions.js";
import { pickFrom } from "../parts.js";
import { asSeen, sendAndClose, player, playing } from "../store.js";

export const dealtIn = ({ call }) =>
  asSeen(call.dealt_in.map(player)).filter((who) => who.status !== "left");
const blame = (name) => (who) => sendAndClose(name, { loser: who.id });

export const whoLost = (state) =>
  state.call && {
    title: t("Who really lost round {number}?", state.call),
    body: [
      pickFrom(dealtIn(state), blame("overrule")),
      h("div.row", state.call.loser !== null && nobodyLost(), !state.rounds && button("falseStart")),
    ],
  };

export const nobodyLost = () =>
  h("button", { onclick: () => sendAndClose("void"), "data-hotkey": "V" }, t("Nobody lost"), h("kbd", "V"));

export const missedRound = () => ({
  title: t("I missed a round? Tell me who lost it"),
  body: pickFrom(asSeen(playing()), blame("score_by_hand")),
});

export function falseStart(state) {
  if (!state.call) return null;
  const { first } = state.call;
  const hints = {
    note: (who) => first.includes(who.id) && (first.length > 1 ? t("maybe first") : t("was first")),
    first: dealtIn(state).find((who) => first.includes(who.id)),
  };
  const pick = (who) => sendAndClose("false_start", { player: who.id });
  return {
    title: t("Who signalled first without four of a kind?"),
    body: pickFrom(dealtIn(state), pick, hints),
  };
}
