// Who lost, in what order everyone got there, and what to deal next.

import { h } from "/base/dom.js";
import { button, offered } from "/actions.js";
import { nameOf, pickFrom, portrait, score } from "/parts.js";
import { dealt } from "/screens/deal.js";
import { asSeen, sendAndClose, player } from "/store.js";
import { callInWords, dealInWords, firstInWords, seconds } from "/words.js";

const VAGUE = 0.1; // seconds; a smaller error is not worth showing
const MOST_FACES = 4;
const HOSTS_WORD = { overruled: "the host's call", by_hand: "scored by hand" };

export function verdict(state) {
  const { call } = state;
  const first = firstInWords(call);
  return {
    title: [`Round ${call.number}`, HOSTS_WORD[call.ruling]].filter(Boolean).join(": "),
    body: [
      h(
        "div.call",
        { "data-key": `${call.number} ${call.ruling} ${call.loser}` },
        call.loser === null ? nobodyLoses(state) : loser(state),
        call.order.length > 0 && finishingOrder(call),
      ),
      h(
        "div.next",
        first && h("p.first", first),
        state.deal && h("p", h("span.soft", "Next: "), dealInWords(state.deal)),
      ),
    ],
    buttons: [
      offered("dispute", "loud"),
      button("overrule"),
      button("falseStart"),
      button("void"),
      button("undo"),
      dealt(state),
    ],
  };
}

function loser(state) {
  const who = player(state.call.loser);
  const { deed, upshot } = callInWords(state);
  return h(
    "section.hero",
    h("div.framed", portrait(who), who.letters.length > 0 && h("b.new-letter", who.letters.at(-1))),
    h(
      "div.stack",
      h(
        "h1",
        h("span.huge", { dir: "auto", vars: { length: longestLine(who.name) } }, who.name),
        " ",
        deed,
      ),
      !state.rules.rounds && state.rules.lives > 1 && score(who, state.rules),
      h("p.upshot", upshot),
    ),
  );
}

// A long name may take two lines, but no word should be broken.
const longestLine = (name) =>
  Math.max(name.length / 2, ...name.split(" ").map((word) => word.length));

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
    h("p.upshot", mayPick ? "Click who has no spoon, or deal again." : upshot),
  );
}

function finishingOrder({ order, loser, doubtful, outcome, ruling }) {
  function line(entry, index) {
    const isDoubtful = doubtful.includes(entry.player);
    // Places or times would name a loser where the referee could not.
    const isTied = isDoubtful && outcome === "too_close";
    return h(
      "li",
      { class: loser === null ? isDoubtful && "doubtful" : entry.player === loser && "last" },
      h("b", isTied ? "=" : entry.missing === "unseen" ? "?" : index + 1),
      portrait(player(entry.player)),
      nameOf(player(entry.player)),
      h("span.time", isTied ? "too close" : timing(entry, order[0])),
    );
  }
  return h(
    "div.order",
    { vars: { lines: order.length } },
    h("p.soft", ruling === "overruled" && "Overruled · ", "Time behind the first"),
    h("ol", { "aria-label": "Finishing order" }, order.map(line)),
  );
}

// Counted from the first, as in any race: gaps to the one before read as if third beat second.
function timing({ missing, behind, error }, first) {
  if (missing) return missing === "unseen" ? "not seen" : "too slow";
  if (behind === null) return "first";
  return `${Math.max(error, first.error) > VAGUE ? "≈ " : ""}+${seconds(behind)}`;
}
