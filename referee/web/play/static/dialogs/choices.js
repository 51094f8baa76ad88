// The camera, the game and the house rules.

import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { button, offered } from "../actions.js";
import { closeDialog, sendAndClose } from "../store.js";
import { capital, GAMES, spelled } from "../words.js";

const FIELDS = { word: t("Word"), lives: t("Lives"), rounds: t("Rounds") };

function option(title, note, isChosen, onclick) {
  return h(
    "button.option",
    { onclick, "aria-pressed": String(isChosen), "data-first": isChosen },
    h("strong", isChosen && "✓ ", title),
    note && h("small", note),
  );
}

export function cameraButtons(state) {
  function choice(label, index) {
    const isChosen = index === state.camera;
    const hasFailed = isChosen && state.screen === "camera";
    return !hasFailed && option(label, null, isChosen, () => sendAndClose("camera", { index }));
  }
  return h("div.row", state.cameras.map(choice));
}

export const chooseCamera = (state) => ({
  title: t("Which camera?"),
  body: [cameraButtons(state), h("div.row", offered("phone"), offered("pile"), button("mirror"))],
});

export function chooseGame(state) {
  const choice = (game) => {
    const { name, signal, caveat } = GAMES[game];
    const choose = game === state.game ? closeDialog : () => sendAndClose("change_game", { game });
    return option(name, `${capital(signal)}. ${caveat ?? ""}`, game === state.game, choose);
  };
  return { title: t("Which game?"), body: h("div.row", state.games.map(choice)) };
}

export function chooseRules({ rules }) {
  const isClassic = !rules.rounds && rules.lives === 1 && !rules.word;
  const word = t("PIG");
  const isPig = rules.word === word && rules.lives === rules.letters.length;
  const isShared = rules.word && rules.letters.length !== rules.lives;
  const choose = (fields) => () => sendAndClose("rules", fields);
  const number = (value) => ({ type: "number", min: 1, value });
  return {
    title: t("House rules"),
    body: [
      h(
        "div.row",
        option(
          t("One life"),
          t("Lose once and you're out. The last two win."),
          isClassic,
          choose({ lives: 1 }),
        ),
        option(
          t("Spell {word}", { word: spelled([...word]) }),
          t("A letter for each loss. Spell it and you're out."),
          isPig,
          choose({ word }),
        ),
      ),
      ownRule(t("Your own word, and how many lives"), {
        word: { type: "text", dir: "auto", value: rules.word || t("DONKEY") },
        lives: { ...number(isShared ? rules.lives : ""), required: false, placeholder: t("One a letter") },
      }),
      ownRule(t("Lives, with no word"), { lives: number(Math.max(rules.lives, 2)) }),
      ownRule(t("Rounds, with nobody out"), { rounds: number(rules.rounds ?? 10) }),
    ],
  };
}

function ownRule(label, inputs) {
  function onsubmit(event) {
    event.preventDefault();
    const given = [...event.target.querySelectorAll("input")].filter(({ value }) => value);
    const field = ({ name, type, value }) => [name, type === "number" ? Number(value) : value];
    sendAndClose("rules", Object.fromEntries(given.map(field)));
  }
  const plain = { required: true, autocomplete: "off", spellcheck: "false" };
  const input = ([name, own]) => h("input", { name, "aria-label": FIELDS[name], ...plain, ...own });
  return h(
    "form.own-rule",
    { onsubmit, "aria-label": label },
    h("span", label),
    Object.entries(inputs).map(input),
    h("button", t("Use this")),
  );
}
