// The live picture, with a mark on each face. The server sends none while a round could be on.

import { h } from "/base/dom.js";
import { openSeat } from "/dialogs/people.js";
import { isMirrored, player, store } from "/store.js";
import { ADVICE, counted } from "/words.js";

const PICTURE_EVERY = 90; // milliseconds
const WIDEST = 1280; // pixels, as the server sends them

export function livePicture(state, { ticks = false, over = null } = {}) {
  if (!state.picture) return h("div.live", h("p.soft", "Waiting for the picture…"));
  const { width, height, faces } = state.picture;
  const scale = Math.min(1, WIDEST / width);
  const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
  return h(
    "div.live",
    h(
      "div.picture",
      {
        class: [isMirrored() && "mirrored", faces.length > 6 && "crowded"],
        vars: { shape: width / height, faces: faces.length },
      },
      h("canvas.feed", { id: !over && "picture", role: "img", "aria-label": "The camera's picture", ...size }),
      over ?? [
        pileMarks(state.picture),
        faces.map((face) => mark(face, ticks && state.ticked.includes(face.player))),
      ],
    ),
  );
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
    outline && h("div.pile", { vars: outline }, h("b", counted(pile.bowls.length, "spoon"))),
    pile.bowls.map(([x, y]) => h("i.bowl", { vars: { x: across(x), y: y / height } })),
  ];
}

export const sitter = (face) => (face.player === null ? null : player(face.player));
export const strangerName = () => (store.state.phase === "seating" ? "Who?" : "Watching");

function mark(face, isTicked) {
  const who = sitter(face);
  const advice = who && ADVICE[face.advice];
  // Only the drawing is mirrored. A mark keeps its seat, and so its name.
  const vars = { x: isMirrored() ? 1 - face.x : face.x, y: face.y, width: face.width };
  return h(
    "button.mark",
    {
      class: [!who && "stranger", advice && "troubled", isTicked && "ticked"],
      vars,
      tabindex: -1, // the row of players below does the same by keyboard
      "data-seat": face.seat,
      onclick: () => openSeat(face.seat),
    },
    h("span.tag", { dir: "auto" }, who?.name ?? strangerName()),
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
    const response = await fetch("/picture");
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
