// Set-up and practice.

import { h } from "/base/dom.js";
import { button, offered } from "/actions.js";
import { openSeat } from "/dialogs/people.js";
import { nameOf, portrait } from "/parts.js";
import { livePicture, sitter, strangerName } from "/picture.js";
import { asSeen, playing } from "/store.js";
import { ADVICE, capital, GAMES, rulesInWords } from "/words.js";

const HOLD_IT = "Everyone, hold it until you get your tick.";
const isMidMatch = (state) => Boolean(state.call);
const isPuzzled = (state) => state.phase === "seating" && state.picture?.faces.length > 0;

export function setUp(state) {
  const { width, height, rate } = state.picture ?? {};
  const quality = width && `${width}×${height}${rate ? `, ${rate} frames/s` : ""}`;
  const choice = (name, label, value, note) =>
    button(name, "choice", [
      h("span.soft", label),
      h("strong", value),
      note && h("small.soft", note),
    ]);
  return {
    title: isMidMatch(state) ? "Who sits where?" : "Step 1 of 3: set up",
    body: [
      h(
        "div.beside",
        livePicture(state),
        h(
          "aside.stack",
          h("img.horseshoe", {
            src: "/horseshoe.svg",
            alt: "Players in a horseshoe, with the camera in its gap",
          }),
          h("p.hint", hint(state)),
          choice("game", "Game", GAMES[state.game].name),
          GAMES[state.game].caveat && h("small.soft", GAMES[state.game].caveat),
          choice("rules", "House rules", rulesInWords(state.rules)),
          choice("camera", "Camera", state.cameras[state.camera], quality),
        ),
      ),
      roster(state),
    ],
    buttons: [
      button(isMidMatch(state) || isPuzzled(state) ? "seats" : "name", "loud"),
      button("findSeats"),
      state.game === "spoons" && button("pile", null, h("span", "Spoons")),
      button("mirror"),
      h("span.gap"),
      button("skip"),
      button("practise", "primary"),
    ],
  };
}

function hint(state) {
  const faces = state.picture?.faces ?? [];
  if (!faces.length) return "Sit in a horseshoe, facing the camera. I'm looking for you…";
  if (isPuzzled(state)) return "I can't tell who is who. Click a face to tell me.";
  const fixes = new Set(
    faces
      .filter(sitter)
      .map((face) => ADVICE[face.advice]?.fix)
      .filter(Boolean),
  );
  const task = isMidMatch(state) ? "Sit in the same order as before." : "Click a face to name it.";
  return [
    h("span.fix", `${[...fixes].slice(0, 2).join(". ") || "Sit in a horseshoe"}.`),
    task,
    h("br"),
    "Nothing counts yet.",
  ];
}

export function practice(state) {
  const ticked = playing().filter((who) => state.ticked.includes(who.id)).length;
  const isDone = ticked === playing().length;
  return {
    title: "Step 2 of 3: practice",
    body: [
      h(
        "div.beside",
        livePicture(state, { ticks: true }),
        h(
          "aside.stack.practice",
          h("h1", isDone ? "Perfect!" : `${capital(GAMES[state.game].signal)}!`),
          h(
            "p.hint",
            isDone
              ? "Now stop, and get the cards."
              : `${GAMES[state.game].practice ?? HOLD_IT} Nothing counts yet.`,
          ),
          h("strong.tally", `✓ ${ticked} of ${playing().length}`),
        ),
      ),
      roster(state, { ticks: true }),
    ],
    buttons: [button("back"), button("mirror"), h("span.gap"), offered("start", "primary")],
  };
}

function roster(state, { ticks = false } = {}) {
  const faces = asSeen(state.picture?.faces ?? []);
  const card = (face) => {
    const who = sitter(face);
    const isTicked = ticks && state.ticked.includes(face.player);
    const advice = who && ADVICE[face.advice]?.short;
    const standing = { out: "Out", sitting_out: "Sitting out" }[who?.status];
    return h(
      "button.seat",
      {
        class: [!who && "stranger", isTicked ? "ticked" : advice && "troubled"],
        "data-seat": face.seat,
        onclick: () => openSeat(face.seat),
      },
      portrait(who ?? face),
      nameOf(who ?? { name: strangerName() }),
      h("small", isTicked ? "✓ Got it" : (advice ?? standing ?? "\u00a0")),
    );
  };
  return h("div.roster", { vars: { faces: faces.length } }, faces.map(card));
}
