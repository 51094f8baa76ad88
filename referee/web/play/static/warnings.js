// What needs the host's attention, above the buttons of any screen.

import { h } from "/base/dom.js";
import { action, button, offered } from "/actions.js";
import { counted, listed, names, rulesInWords } from "/words.js";

const warning = (words, ...buttons) => h("div.warning.row", h("span", words), buttons);

export function warnings(state) {
  if (!state.players) return [];
  const mayJoin = ["set_up", "deal", "paused"].includes(state.screen);
  return [
    state.offer && offer(state.offer),
    action("lastNames").isOffered &&
      warning(`Is it ${listed(state.last_names)} again?`, button("lastNames")),
    state.early_race &&
      warning(
        "I saw a race during the deal. Was that a real round?",
        button("countRace"),
        button("dropRace"),
      ),
    state.pile_fault && warning(state.pile_fault.words, button("pile"), offered("vouch")),
    state.problem && warning(state.problem),
    state.screen !== "camera" && state.trouble && warning(state.trouble),
    state.has_run_out &&
      state.phase !== "over" &&
      warning("The video has ended.", button("camera")),
    state.out_of_sight.length > 0 && warning(`I can't see ${names(state.out_of_sight)}!`),
    state.screen === "play" &&
      state.stuck.length > 0 &&
      warning(`${names(state.stuck)}: stop signalling. That one is from before.`),
    mayJoin &&
      state.phase !== "seating" &&
      state.newcomers.length > 0 &&
      warning("Someone new has sat down, and is only watching.", button("join")),
  ];
}

function offer({ players, rules, rounds_lost }) {
  const stillIn = players.filter((who) => who.status !== "out").map((who) => who.name);
  const who = stillIn.length > 4 ? `${stillIn.length} players` : listed(stillIn);
  const words = `Finish the last match? ${rulesInWords(rules)}, ${counted(rounds_lost, "round")} played, ${who} still in.`;
  return warning(words, button("carryOn"), button("startAfresh"));
}
