// Set-up and practice.

import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { button, offered } from "../actions.js";
import { openFace } from "../dialogs/people.js";
import { fitted } from "../names.js";
import { portrait } from "../parts.js";
import { livePicture, sitter, strangerName } from "../picture.js";
import { ringAdvice, ringPlan } from "../ring.js";
import { asSeen, playing } from "../store.js";
import { ADVICE, capital, GAMES, rulesInWords, STATUSES } from "../words.js";

const HOLD_IT = t("Everyone, hold it until you get your tick.");
const isMidMatch = (state) => Boolean(state.call);

export function setUp(state) {
  const { width, height, rate } = state.picture ?? {};
  const size = state.ring ? t("{number} in all", { number: state.ring.cameras.length }) : `${width}×${height}`;
  const quality = width && (rate ? t("{size}, {rate} frames/s", { size, rate }) : size);
  const choice = (name, label, value, note) =>
    button(name, "choice", [
      h("span.soft", label),
      h("strong", value),
      note && h("small.soft", note),
    ]);
  return {
    title: isMidMatch(state) ? t("Is everyone here?") : t("Step 1 of 3: set up"),
    body: [
      h(
        "div.beside",
        livePicture(state),
        h(
          "aside.stack",
          state.ring
            ? ringPlan(state)
            : h("img.horseshoe", {
                src: "horseshoe.svg",
                alt: t("Players in a horseshoe, with the camera in its gap"),
              }),
          h("p.hint", hint(state)),
          choice("game", t("Game"), GAMES[state.game].name),
          GAMES[state.game].caveat && h("small.soft", GAMES[state.game].caveat),
          choice("rules", t("House rules"), rulesInWords(state.rules)),
          choice("camera", t("Camera"), state.is_file ? t("A video") : state.cameras[state.camera], quality),
        ),
      ),
      roster(state),
    ],
    buttons: [
      button("name", "loud"),
      state.game === "spoons" && button("pile", null, h("span", t("Spoons"))),
      offered("phone"),
      offered("undo") || button("mirror"),
      h("span.gap"),
      button("skip"),
      button("practise", "primary"),
    ],
  };
}

function hint(state) {
  const faces = state.picture?.faces ?? [];
  const seating = state.ring ? t("Sit in a circle") : t("Sit in a horseshoe");
  if (!faces.length) return t("{seating}, facing the camera. I'm looking for you…", { seating });
  const fixes = new Set(
    faces
      .filter(sitter)
      .map((face) => ADVICE[face.advice]?.fix)
      .filter(Boolean),
  );
  const task = isMidMatch(state) ? t("Sit anywhere you like.") : t("Click a face to name it.");
  return [
    h("span.fix", `${[...fixes].slice(0, 2).join(". ") || ringAdvice(state) || seating}.`),
    task,
    h("br"),
    t("Nothing counts yet."),
  ];
}

export function practice(state) {
  const ticked = playing().filter((who) => state.ticked.includes(who.id)).length;
  const isDone = ticked === playing().length;
  return {
    title: t("Step 2 of 3: practice"),
    body: [
      h(
        "div.beside",
        livePicture(state, { ticks: true }),
        h(
          "aside.stack.practice",
          h("h1", isDone ? t("Perfect!") : `${capital(GAMES[state.game].signal)}!`),
          h(
            "p.hint",
            isDone
              ? t("Now stop, and get the cards.")
              : state.is_file
                ? t("A video cannot practise, so skip to the deal.")
                : `${GAMES[state.game].practice ?? HOLD_IT} ${t("Nothing counts yet.")}`,
          ),
          h("strong.tally", t("✓ {ticked} of {all}", { ticked, all: playing().length })),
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
    const standing = STATUSES[who?.status];
    return h(
      "button.seat",
      {
        class: [!who && "stranger", isTicked ? "ticked" : advice && "troubled"],
        "data-seat": who?.seat,
        onclick: () => openFace(face),
      },
      portrait(who ?? face),
      fitted(who ?? { name: strangerName(face) }),
      h("small", isTicked ? t("✓ Got it") : (advice ?? standing ?? "\u00a0")),
    );
  };
  return h("div.roster", { vars: { faces: faces.length } }, faces.map(card));
}
