// What the page says, in a child's words.

import { t, tn } from "./base/language.js";
import { inSentence } from "./names.js";
import { asSeen, player } from "./store.js";

const MOST_NAMED = 4; // in one sentence

export const GAMES = {
  pig: {
    name: t("Pig"),
    signal: t("put a finger on your nose"),
    tip: t("Keep your nose where the camera can see."),
  },
  tongue: {
    name: t("Tongue"),
    signal: t("stick out your tongue"),
    tip: t("Keep your mouth where the camera can see."),
  },
  spoons: {
    name: t("Spoons"),
    signal: t("take a spoon"),
    tip: t("Keep your spoon where the camera can see."),
    practice: t("Take turns. Lay it in front of you until you get your tick, then put it back."),
    copy: t("Seen a spoon go? Grab one, and lay it in front of you. No spoon, you lose!"),
    caveat: t("Spoons has been checked on rendered play only."),
  },
};

export const ADVICE = {
  small: { short: t("Too small"), fix: t("Move the camera closer") },
  dark: { short: t("Too dark"), fix: t("Put a lamp near the camera") },
  turned: { short: t("Turned away"), fix: t("Face the camera") },
  hidden: { short: t("Hidden"), fix: t("Get every face in view") },
};

export const RANKS = {
  ace: t("aces"),
  two: t("twos"),
  three: t("threes"),
  four: t("fours"),
  five: t("fives"),
  six: t("sixes"),
  seven: t("sevens"),
  eight: t("eights"),
  nine: t("nines"),
  ten: t("tens"),
  jack: t("jacks"),
  queen: t("queens"),
  king: t("kings"),
};

export const STATUSES = { out: t("Out"), sitting_out: t("Sitting out") };

export const counted = {
  lives: (count) => tn("{count} life", "{count} lives", count),
  losses: (count) => tn("{count} loss", "{count} losses", count),
  players: (count) => tn("{count} player", "{count} players", count),
  rounds: (count) => tn("{count} round", "{count} rounds", count),
  spoons: (count) => tn("{count} spoon", "{count} spoons", count),
  wins: (count) => tn("{count} win", "{count} wins", count),
};

export function listed(words, conjunction = "and") {
  if (words.length < 2) return words.join("");
  const parts = { most: words.slice(0, -1).join(", "), last: words.at(-1) };
  return conjunction === "or" ? t("{most} or {last}", parts) : t("{most} and {last}", parts);
}

export const names = (ids, conjunction) =>
  listed(
    ids.map((id) => inSentence(player(id).name)),
    conjunction,
  );
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const seconds = (time) => t("{time:.2f} s", { time });
export const spelled = (letters) => inSentence(letters.join("-"));
export const roundName = (number) => t("Round {number}", { number });
const ranksInWords = (ranks) => listed(ranks.map((rank) => RANKS[rank]));

export function rulesInWords({ lives, letters, rounds }) {
  if (rounds) return counted.rounds(rounds);
  if (!letters.length) return counted.lives(lives);
  const parts = { word: spelled(letters), lives: counted.lives(lives) };
  return letters.length === lives ? t("Spell {word}", parts) : t("Spell {word} in {lives}", parts);
}

export function dealInWords({ ranks, take_out, put_in, spoons }) {
  return [
    take_out.length && t("Take out the {ranks}.", { ranks: ranksInWords(take_out) }),
    put_in.length && t("Put in the {ranks}.", { ranks: ranksInWords(put_in) }),
    t("Deal aces to {rank}, four cards each.", { rank: RANKS[ranks.at(-1)] }),
    spoons && t("Put {spoons} in the middle.", { spoons: counted.spoons(spoons) }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** The last round, as a headline and what follows from it. */
export function callInWords({ call, rules, game, stall }) {
  if (call.loser !== null) {
    const loser = player(call.loser);
    const deed = call.ruling === "false_start" ? t("made a false start!") : t("was last!");
    return { headline: `${inSentence(loser.name)} ${deed}`, deed, upshot: lossInWords(loser, rules) };
  }
  const upshot = t("Nobody loses. Deal again!");
  if (call.ruling === "void") return { headline: t("That one doesn't count"), upshot };
  if (stall) return { headline: t("I couldn't see!"), why: stall, upshot };
  const who = call.doubtful.length > MOST_NAMED ? counted.players(call.doubtful.length) : names(call.doubtful);
  if (call.outcome === "too_close") {
    const why = t("{names} got there at the same time, as far as I can see.", { names: who });
    return { headline: t("Too close to call!"), why, upshot };
  }
  if (!who) {
    const why = t("Someone may be playing whose face I can't see, and I never guess.");
    return { headline: t("Is everyone in view?"), why, upshot };
  }
  const why = t("I couldn't see {names} at the big moment, and I never guess.", { names: who });
  return { headline: t("I couldn't see!"), why, tip: GAMES[game].tip, upshot };
}

export const livesLeft = (count) => tn("{count} life left.", "{count} lives left.", count);

function lossInWords(loser, rules) {
  if (rules.rounds) return t("That makes {losses}.", { losses: counted.losses(loser.losses) });
  const word = loser.letters.length ? `${t("That's {word}!", { word: spelled(loser.letters) })} ` : "";
  return word + (loser.status === "out" ? t("Out of the game!") : livesLeft(loser.lives));
}

export function firstInWords({ first, loser, ruling, outcome }) {
  if (first.includes(loser)) return null; // the host knows better than the timing
  if (!outcome || ruling === "false_start" || ruling === "void") return null;
  if (!first.length || first.length > 2) return t("Whoever was first: show your four of a kind!");
  return t("{names} was first. Show your four of a kind!", { names: names(first, "or") });
}

export const whoWon = (winners) =>
  tn("{names} wins!", "{names} win!", winners.length, { names: listed(winners.map(inSentence)) });
export const winInWords = ({ winners }) => whoWon(asSeen(winners).map((id) => player(id).name));
