// The camera, the game and the house rules.

import { h } from "/base/dom.js";
import { closeDialog, sendAndClose } from "/store.js";
import { capital, GAMES } from "/words.js";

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

export const chooseCamera = (state) => ({ title: "Which camera?", body: cameraButtons(state) });

export function chooseGame(state) {
  const choice = (game) => {
    const { name, signal, caveat } = GAMES[game];
    const choose = game === state.game ? closeDialog : () => sendAndClose("game", { game });
    return option(name, `${capital(signal)}. ${caveat ?? ""}`, game === state.game, choose);
  };
  return { title: "Which game?", body: h("div.row", state.games.map(choice)) };
}

export function chooseRules({ rules }) {
  const isClassic = !rules.rounds && rules.lives === 1 && !rules.word;
  const isPig = rules.word === "PIG" && rules.lives === 3;
  const choose = (fields) => () => sendAndClose("rules", fields);
  const number = (value) => ({ type: "number", min: 1, value });
  return {
    title: "House rules",
    body: [
      h(
        "div.row",
        option(
          "One life",
          "Lose once and you're out. The last two win.",
          isClassic,
          choose({ lives: 1 }),
        ),
        option(
          "Spell P-I-G",
          "A letter for each loss. Spell it and you're out.",
          isPig,
          choose({ lives: 3 }),
        ),
      ),
      ownRule("word", "Spell your own word", { type: "text", value: rules.word || "DONKEY" }),
      ownRule("lives", "Lives for each player", number(Math.max(rules.lives, 2))),
      ownRule("rounds", "Rounds, with nobody out", number(rules.rounds ?? 10)),
    ],
  };
}

function ownRule(field, label, input) {
  function onsubmit(event) {
    event.preventDefault();
    const { value } = event.target.elements[field];
    sendAndClose("rules", { [field]: input.type === "number" ? Number(value) : value });
  }
  return h(
    "form.own-rule",
    { onsubmit },
    h(
      "label",
      h("span", label),
      h("input", {
        name: field,
        required: true,
        autocomplete: "off",
        spellcheck: "false",
        ...input,
      }),
    ),
    h("button", "Use this"),
  );
}
