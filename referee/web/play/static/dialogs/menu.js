// Every button in one place, and the rules for a newcomer.

import { h } from "/base/dom.js";
import { actionFor, button } from "/actions.js";
import { steps } from "/parts.js";
import { openDialog } from "/store.js";
import { GAMES } from "/words.js";

const GROUPS = {
  "The last round": ["dispute", "overrule", "falseStart", "void", "undo"],
  "The match": ["pause", "redeal", "byHand", "restart", "rematch", "setUp"],
  "The players": ["name", "sitOut", "seats", "join", "leave", "findSeats"],
  "The evening": ["game", "rules", "camera", "mirror", "beat", "howTo", "pile"],
};

export function openMenu() {
  function onKey(key) {
    const action = key !== " " && actionFor(key);
    if (action) action.run();
    return Boolean(action);
  }
  openDialog(menu, { onKey, needsNoMatch: true });
}

function menu(state) {
  const suits = (name) => name !== "pile" || state.game === "spoons";
  const group = ([title, names]) =>
    h(
      "section.stack",
      h("h3", title),
      names.filter(suits).map((name) => button(name)),
    );
  return { title: "The host decides", body: h("div.menu", Object.entries(GROUPS).map(group)) };
}

export const howToPlay = (state) => ({
  title: `How to play ${GAMES[state.game].name}`,
  body: steps(state),
});
