// What needs the host's attention, above the buttons of any screen.

import { h } from "./base/dom.js";
import { t } from "./base/language.js";
import { button, isOffered, offered } from "./actions.js";
import { inSentence } from "./names.js";
import { asSeen } from "./store.js";
import { counted, GAMES, listed, names, rulesInWords } from "./words.js";

const warning = (words, ...buttons) => h("div.warning.row", h("span", words), buttons);

export function warnings(state) {
  if (!state.players) return [];
  const mayJoin = ["set_up", "deal", "paused"].includes(state.screen);
  return [
    state.offer && offer(state.offer),
    isOffered("lastNames") &&
      warning(t("Is it {names} again?", { names: listed(asSeen(state.last_names).map(inSentence)) }), button("lastNames")),
    state.early_race &&
      warning(
        t("I saw a race during the deal. Was that a real round?"),
        button("countRace"),
        button("dropRace"),
      ),
    state.pile_fault && warning(state.pile_fault.words, button("pile"), offered("vouch")),
    state.problem && warning(state.problem, state.screen !== "set_up" && offered("players")),
    state.faceless &&
      warning(t("I can't blame anyone while {why}.", { why: state.faceless }), button("allHere")),
    state.screen === "verdict" &&
      state.playing_on.length > 0 &&
      warning(t("{names} signalled, but should be out. Still playing?", { names: names(state.playing_on) })),
    state.screen !== "camera" && state.trouble && warning(state.trouble),
    state.has_run_out &&
      state.phase !== "over" &&
      warning(t("The video has ended."), button("camera")),
    state.out_of_sight.length > 0 && warning(t("I can't see {names}!", { names: names(state.out_of_sight) })),
    state.screen === "play" &&
      state.stuck.length > 0 &&
      warning(t("{names}: stop signalling. That one is from before.", { names: names(state.stuck) })),
    mayJoin &&
      state.phase !== "seating" &&
      state.newcomers.length > 0 &&
      warning(t("Someone new has sat down, and is only watching."), button("join")),
  ];
}

function offer({ game, players, rules, rounds_lost }) {
  const stillIn = players.filter((who) => who.status !== "out").map((who) => inSentence(who.name));
  const who = stillIn.length > 4 ? counted.players(stillIn.length) : listed(stillIn);
  const words = t("Finish the last match of {game}? {rules}, {rounds} played, {names} still in.", {
    game: GAMES[game].name,
    rules: rulesInWords(rules),
    rounds: counted.rounds(rounds_lost),
    names: who,
  });
  return warning(words, button("carryOn"), button("startAfresh"));
}
