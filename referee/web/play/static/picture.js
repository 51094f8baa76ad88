// The live picture, with a mark on each face. The server sends none while a round could be on.

import { h } from "./base/dom.js";
import { t } from "./base/language.js";
import { openFace } from "./dialogs/people.js";
import { laidOut, linesOf } from "./names.js";
import { faceOf, isMirrored, player, store } from "./store.js";
import { ADVICE, counted } from "./words.js";

const PICTURE_EVERY = 90; // milliseconds
const ROOMY = 6; // faces; with more, every other label goes below
const [LABEL_HEIGHT, OVERHANG] = [0.12, 0.04]; // shares of the picture's height and width
const WIDEST = 1280; // pixels, as the server sends them

export function livePicture(state, { ticks = false, over = null } = {}) {
  if (!state.picture) return h("div.live", h("p.soft", t("Waiting for the picture…")));
  const { width, height, faces } = state.picture;
  const there = faces.filter((face) => face.is_there);
  const scale = Math.min(1, WIDEST / width);
  const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
  return h(
    "div.live",
    h(
      "div.picture",
      {
        class: isMirrored() && "mirrored",
        vars: { shape: width / height },
      },
      h("canvas.feed", { id: !over && "picture", role: "img", "aria-label": t("The camera's picture"), ...size }),
      over ?? [
        pileMarks(state.picture),
        state.ring && cameraMarks(state.ring),
        there.map((face, index) => {
          const isTicked = ticks && state.ticked.includes(face.player);
          return mark(face, isTicked, labelPlace(there, index, width / height));
        }),
      ],
    ),
  );
}

/** Each camera's number, and a name for anyone who is marked in another camera's picture. */
function cameraMarks({ cameras, seen_again }) {
  const again = ({ track, x, y }) => {
    const name = faceOf(track) && sitter(faceOf(track))?.name;
    return name && h("small.seen-again", { vars: { x: isMirrored() ? 1 - x : x, y } }, t("{name} again", { name }));
  };
  const label = ({ number, x, y }) => h("b.camera-number", { vars: { x, y } }, number);
  return [cameras.map(label), seen_again.map(again)];
}

/** A ring on each spoon that was found, and the box round them all. */
export function pileMarks({ width, height, pile }, box = pile?.box) {
  if (!pile) return null;
  const across = (x) => (isMirrored() ? 1 - x / width : x / width);
  const outline = box && {
    x: across(box.x + box.width / 2),
    y: (box.y + box.height / 2) / height,
    width: box.width / width,
    height: box.height / height,
  };
  return [
    outline && h("div.pile", { vars: outline }, h("b", counted.spoons(pile.bowls.length))),
    pile.bowls.map(([x, y]) => h("i.bowl", { vars: { x: across(x), y: y / height } })),
  ];
}

export const sitter = (face) => (face.player === null ? null : player(face.player));
const placeInQueue = (face) =>
  store.state.questions.findIndex(({ track }) => track.join() === face.track.join());
export const strangerName = (face) => (placeInQueue(face) < 0 ? t("Watching") : t("Who?"));

/** Whether a face's label goes below it, and the share of the picture's width that it has. */
function labelPlace(faces, index, shape) {
  const isBelow = ({ y, width }, place) =>
    y < width * shape + LABEL_HEIGHT || (faces.length > ROOMY && place % 2 === 1);
  const face = faces[index];
  const isBeside = (other, place) =>
    place !== index &&
    isBelow(other, place) === isBelow(face, index) &&
    Math.abs(other.y - face.y) < 2 * LABEL_HEIGHT;
  const gaps = faces.filter(isBeside).map((other) => Math.abs(other.x - face.x));
  const room = Math.min(2 * Math.min(face.x, 1 - face.x) + OVERHANG, 0.3, ...gaps);
  return { isBelow: isBelow(face, index), room: Math.max(room, 0.05).toFixed(2) };
}

function mark(face, isTicked, { isBelow, room }) {
  const who = sitter(face);
  const layout = laidOut(who?.name ?? strangerName(face));
  const advice = who && ADVICE[face.advice];
  const isAsked = placeInQueue(face) === 0;
  // Only the drawing is mirrored. A mark keeps its face, and so its name.
  const vars = { x: isMirrored() ? 1 - face.x : face.x, y: face.y, width: face.width, room, ems: layout.ems };
  return h(
    "button.mark",
    {
      class: [!who && "stranger", advice && "troubled", isTicked && "ticked", isAsked && "asked"],
      vars,
      tabindex: -1, // the row of players below does the same by keyboard
      "data-seat": who?.seat,
      onclick: () => openFace(face),
    },
    h("span.tag", { dir: "auto", class: isBelow && "below" }, linesOf(layout)),
    (isTicked || advice) && h("span.badge", isTicked ? "✓" : "!"),
  );
}

export async function showPictures() {
  for (;;) {
    const rest = new Promise((wake) => setTimeout(wake, PICTURE_EVERY));
    if (document.querySelector("canvas.feed") && !document.hidden) await showPicture();
    await rest;
  }
}

async function showPicture() {
  try {
    const response = await fetch("picture");
    if (response.status !== 200) return;
    const bitmap = await createImageBitmap(await response.blob());
    for (const canvas of document.querySelectorAll("canvas.feed")) {
      canvas.getContext("2d").drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    }
    bitmap.close();
  } catch {
    // The server has gone, and the page is about to say so.
  }
}
