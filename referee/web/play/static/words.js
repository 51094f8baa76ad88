// What the page says, in a child's words.

import { player } from "/store.js";

export const GAMES = {
  pig: { name: "Pig", signal: "put a finger on your nose", sign: "nose" },
  tongue: { name: "Tongue", signal: "stick out your tongue", sign: "mouth" },
  spoons: {
    name: "Spoons",
    signal: "take a spoon",
    sign: "spoon",
    practice: "Take turns. Lay it in front of you until you get your tick, then put it back.",
    copy: "Seen a spoon go? Grab one, and lay it in front of you. No spoon, you lose!",
    caveat: "Spoons has been checked on rendered play only.",
  },
};

export const ADVICE = {
  small: { short: "Too small", fix: "Move the camera closer" },
  dark: { short: "Too dark", fix: "Put a lamp near the camera" },
  turned: { short: "Turned away", fix: "Face the camera" },
  hidden: { short: "Hidden", fix: "Get every face in view" },
};

export const UNDOES = {
  judge: "round",
  score_by_hand: "round",
  overrule: "overrule",
  false_start: "false start",
  void: "void",
  sit_out: "sitting out",
  come_back: "return",
  join: "joining",
  leave: "leaving",
  rename: "name",
  change_seats: "seats",
  change_rules: "rules",
  rematch: "rematch",
};

export function listed(words, conjunction = "and") {
  if (words.length < 2) return words.join("");
  return `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}`;
}

export const names = (ids, conjunction) =>
  listed(
    ids.map((id) => player(id).name),
    conjunction,
  );
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const seconds = (time) => `${time.toFixed(2)} s`;
const plural = (rank) => (rank === "six" ? "sixes" : `${rank}s`);

export function rulesInWords({ lives, letters, rounds }) {
  if (rounds) return counted(rounds, "round");
  if (letters.length === lives) return `Spell ${letters.join("-")}`;
  return counted(lives, "life", "lives");
}

export function dealInWords({ ranks, take_out, put_in, spoons }) {
  return [
    take_out.length && `Take out the ${listed(take_out.map(plural))}.`,
    put_in.length && `Put in the ${listed(put_in.map(plural))}.`,
    `Deal aces to ${plural(ranks.at(-1))}, four cards each.`,
    spoons && `Put ${spoons} spoons in the middle.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The last round, as a headline and what follows from it. */
export function callInWords({ call, rules, game }) {
  if (call.loser !== null) {
    const loser = player(call.loser);
    const deed = call.ruling === "false_start" ? "made a false start!" : "was last!";
    return { headline: `${loser.name} ${deed}`, deed, upshot: lossInWords(loser, rules) };
  }
  const again = "Nobody loses. Deal again!";
  if (call.ruling === "void") return { headline: "That one doesn't count", upshot: again };
  const who = names(call.doubtful);
  if (call.outcome === "too_close") {
    const why = `${who} got there at the same time, as far as I can see.`;
    return { headline: "Too close to call!", why, upshot: again };
  }
  const why = `I couldn't see ${who} at the big moment, and I never guess.`;
  const tip = `Keep your ${GAMES[game].sign} where the camera can see.`;
  return { headline: "I couldn't see!", why, tip, upshot: again };
}

function lossInWords(loser, rules) {
  if (rules.rounds) return `That makes ${counted(loser.losses, "loss", "losses")}.`;
  const spelled = loser.letters.length ? `That's ${loser.letters.join("-")}! ` : "";
  if (loser.status === "out") return `${spelled}Out of the game!`;
  return `${spelled}${counted(loser.lives, "life", "lives")} left.`;
}

export function firstInWords({ first, loser, ruling }) {
  if (first.includes(loser)) return null; // the host knows better than the timing
  if (!first.length || ruling === "false_start" || ruling === "void") return null;
  if (first.length > 2) return "Whoever was first: show your four of a kind!";
  return `${names(first, "or")} was first. Show your four of a kind!`;
}

export const winInWords = ({ winners }) =>
  `${names(winners)} ${winners.length > 1 ? "win" : "wins"}!`;
