// Pieces that several screens share.

import { h } from "./base/dom.js";
import { t } from "./base/language.js";
import { openPlayer } from "./dialogs/people.js";
import { fitted, isRightToLeft } from "./names.js";
import { asSeen, players } from "./store.js";
import { counted, GAMES, livesLeft, RANKS, STATUSES } from "./words.js";

const MOST_HEARTS = 5;
const FACES = { ace: "A", jack: "J", queen: "Q", king: "K" };

export const portrait = (who) => h("img.portrait", { src: who?.photo ?? "base/pig.svg", alt: "" });

/** Letters earned, lives left or rounds lost, as the house rules have it. */
export function score(who, rules) {
  if (rules.rounds) return h("span.score", counted.losses(who.losses));
  const label = { role: "img", "aria-label": livesLeft(Math.max(who.lives, 0)) };
  if (rules.letters.length) {
    const slots = rules.letters.map((_, index) => who.letters[index]);
    return h(
      "span.score.letters",
      { ...label, dir: isRightToLeft(rules.word) ? "rtl" : "ltr", vars: { slots: slots.length } },
      slots.map((letter) => h("b", { class: letter && "earned" }, letter)),
    );
  }
  const lives = Math.max(who.lives, 0);
  if (rules.lives > MOST_HEARTS) return h("span.score.hearts", label, `♥\ufe0e ${lives}`);
  return h("span.score.hearts", label, "♥\ufe0e".repeat(lives) + "♡".repeat(rules.lives - lives));
}

export function scoreboard(state) {
  const everyone = asSeen(players());
  const rows = everyone.length <= 5 ? 1 : everyone.length <= 14 ? 2 : 3;
  const tiles = everyone.map((who) =>
    h(
      "button.tile",
      { class: who.status, "data-player": who.id, onclick: () => openPlayer(who) },
      portrait(who),
      STATUSES[who.status] && h("strong.stamp", STATUSES[who.status]),
      fitted(who),
      score(who, state.rules),
    ),
  );
  return h("div.scoreboard", { vars: { rows, columns: Math.ceil(everyone.length / rows) } }, tiles);
}

export function cards({ ranks }) {
  const fan = ranks.map((rank, index) =>
    h(
      "li",
      { "aria-label": RANKS[rank] },
      h("b", FACES[rank] ?? index + 1),
      h("small", "♠\ufe0e♥\ufe0e♣\ufe0e♦\ufe0e"),
    ),
  );
  return h("ul.cards", fan);
}

export function steps({ game, may_pass_on }) {
  const hiding = may_pass_on ? ` ${t("Keep passing to hide it!")}` : "";
  const lines = [
    [t("Pass"), t("All together, pass one card to the left. Then pick up the one from your right.")],
    [t("Signal"), t("Got four of a kind? Quietly {signal}.", GAMES[game]) + hiding],
    [t("Copy"), GAMES[game].copy ?? t("Seen someone do it? Do it too, and hold it. The last one loses!")],
  ];
  const step = ([title, text], index) => h("li", h("h3", `${index + 1}. ${title}`), h("p", text));
  return h("ol.steps", lines.map(step));
}

/** A big button for each of these people. */
export function pickFrom(people, pick, { note = () => null, first = people[0] } = {}) {
  const choice = (who) =>
    h(
      "button.person",
      { onclick: () => pick(who), "data-first": who === first },
      portrait(who),
      fitted(who),
      note(who) && h("small", note(who)),
    );
  return h("div.row.people", { class: people.length > 6 && "many" }, people.map(choice));
}
