// Who lost, in what order everyone got there, and what to deal next.

import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { button, offered } from "../actions.js";
import { fitted } from "../names.js";
import { pickFrom, portrait, score } from "../parts.js";
import { dealt } from "./deal.js";
import { asSeen, sendAndClose, player } from "../store.js";
import { callInWords, dealInWords, firstInWords, roundName, seconds } from "../words.js";

const VAGUE = 0.1; // seconds; a smaller error is not worth showing
const MOST_FACES = 4;
const HOSTS_WORD = { overruled: t("the host's call"), by_hand: t("scored by hand") };

export function verdict(state) {
  const { call } = state;
  const first = firstInWords(call);
  return {
    title: [roundName(call.number), HOSTS_WORD[call.ruling]].filter(Boolean).join(": "),
    body: [
      h(
        "div.call",
        { "data-key": `${call.number} ${call.ruling} ${call.loser}` },
        call.loser === null ? nobodyLoses(state) : loser(state),
        call.order.length > 0 && finishingOrder(call),
      ),
      h(
        "div.next",
        first && h("p.first.row", h("span", first), button("falseStart")),
        state.deal && h("p", h("span.soft", `${t("Next:")} `), dealInWords(state.deal)),
      ),
    ],
    buttons: [
      offered("dispute", "loud"),
      button("whoLost"),
      offered("undo"),
      dealt(state),
    ],
  };
}

function loser(state) {
  const who = player(state.call.loser);
  const { deed, upshot } = callInWords(state);
  const letters = state.call.new_letters;
  return h(
    "section.hero",
    h("div.framed", portrait(who), letters.length > 0 && h("b.new-letter", { vars: { letters: letters.length }, dir: "auto" }, letters.join(""))),
    h(
      "div.stack",
      h(
        "h1",
        h("span.huge", fitted(who)),
        " ",
        deed,
      ),
      !state.rules.rounds && state.rules.lives > 1 && score(who, state.rules),
      h("p.upshot", upshot),
    ),
  );
}

function nobodyLoses(state) {
  const { headline, why, tip, upshot } = callInWords(state);
  const shown = why ? state.call.doubtful.slice(0, MOST_FACES) : [];
  // In Spoons the table can see who has none, even when the camera could not.
  const mayPick = state.game === "spoons" && shown.length > 0 && state.call.doubtful.length <= MOST_FACES;
  const blame = (who) => sendAndClose("overrule", { loser: who.id });
  return h(
    "section.hero.undecided",
    mayPick
      ? pickFrom(asSeen(state.call.doubtful.map(player)), blame)
      : h("div.row", shown.length ? shown.map((id) => portrait(player(id))) : portrait(null)),
    h("h1", headline),
    why && h("p.hint", [why, tip].filter(Boolean).join(" ")),
    h("p.upshot", mayPick ? t("Click who has no spoon, or deal again.") : upshot),
  );
}

function finishingOrder({ order, loser, doubtful, outcome, first }) {
  // Nobody's place is known while someone's is not.
  const isSure = order.every((entry) => entry.missing !== "unseen");
  function line(entry, index) {
    const isDoubtful = doubtful.includes(entry.player);
    // Places or times would name a loser where the referee could not.
    const isTied = isDoubtful && outcome === "too_close";
    return h(
      "li",
      { class: loser === null ? isDoubtful && "doubtful" : entry.player === loser && "last" },
      h("b", isTied ? "=" : entry.missing === "unseen" ? "?" : isSure || entry.player === loser ? index + 1 : "·"),
      portrait(player(entry.player)),
      fitted(player(entry.player), Infinity),
      h("span.time", isTied ? t("too close") : timing(entry, order[0], first.length === 1)),
    );
  }
  return h(
    "div.order",
    { vars: { lines: order.length } },
    h("p.soft", isSure ? t("Time behind the first") : t("Time behind the first that I saw")),
    h("ol", { "aria-label": t("Finishing order") }, order.map(line)),
  );
}

// Counted from the first, as in any race: gaps to the one before read as if third beat second.
function timing({ player: id, missing, behind, error }, first, wasFirst) {
  if (missing) return missing === "unseen" ? t("not seen") : t("too slow");
  if (id === first.player) return wasFirst ? t("first") : t("seen first");
  return `${Math.max(error, first.error) > VAGUE ? "≈ " : ""}+${seconds(behind)}`;
}
