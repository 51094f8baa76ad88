// Pointing out the spoons: drag a box on the live picture, or steer one with the arrow keys.

import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { livePicture, pileMarks } from "../picture.js";
import { isMirrored, openDialog, send, store } from "../store.js";
import { counted } from "../words.js";

const STEP = 0.02; // of the picture's width
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// There is no picture while a round could be on.
export const openPile = () => openDialog(pileDialog, { onKey, holdsPlay: true });

function pileDialog(state, dialog) {
  const pile = state.picture?.pile;
  const wanted = state.deal ? ` ${t("There should be {number}.", { number: state.deal.spoons })}` : "";
  const over = pile && [
    pileMarks(state.picture, dialog.drawn?.box ?? pile.box),
    h("div.drawing", { onpointerdown: begin, onpointermove: stretch, onpointerup: finish }),
  ];
  return {
    title: t("Click any spoon that has no ring, or drag a box round them"),
    close: t("Done"),
    body: [
      h("div.pile-picker", livePicture(state, { over })),
      h(
        "div.row",
        h("strong", { role: "status" }, t("I can see {spoons}.", { spoons: counted.spoons(pile?.bowls.length ?? 0) }), wanted),
        h("span.gap.soft", t("Arrows move the box. Shift and arrows size it.")),
        h("button", { onclick: () => send("pile") }, t("Start again")),
      ),
    ],
  };
}

/** Where the pointer is, in the unmirrored picture's pixels. */
function pointed({ clientX, clientY, currentTarget }) {
  const shown = currentTarget.getBoundingClientRect();
  const share = (offset, size) => Math.min(Math.max(offset / size, 0), 1);
  const across = share(clientX - shown.left, shown.width);
  const { width, height } = store.state.picture;
  return [(isMirrored() ? 1 - across : across) * width, share(clientY - shown.top, shown.height) * height];
}

function begin(event) {
  event.currentTarget.setPointerCapture(event.pointerId);
  store.dialog.drawn = { from: pointed(event) };
}

function stretch(event) {
  const { drawn } = store.dialog;
  if (!drawn) return;
  const [[x0, y0], [x1, y1]] = [drawn.from, pointed(event)];
  const [x, y] = [Math.min(x0, x1), Math.min(y0, y1)];
  drawn.box = { x, y, width: Math.abs(x1 - x0), height: Math.abs(y1 - y0) };
  store.redraw();
}

function finish() {
  const { box, from } = store.dialog.drawn ?? {};
  store.dialog.drawn = null;
  const isDragged = box && box.width + box.height > STEP * store.state.picture.width;
  if (isDragged) send("pile", { box });
  else if (from) send("spoon", { x: from[0], y: from[1] });
}

function onKey(_, { key, shiftKey }) {
  const { picture } = store.state;
  if (!ARROWS[key] || !picture?.pile) return false;
  const [across, down] = ARROWS[key].map((way) => way * STEP * picture.width);
  const { width, height } = picture;
  const start = { x: 0.35 * width, y: 0.6 * height, width: 0.3 * width, height: 0.2 * height };
  const box = { ...(picture.pile.box ?? start) };
  if (shiftKey) {
    box.width += across;
    box.height += down;
  } else {
    box.x = Math.max(box.x + (isMirrored() ? -across : across), 0);
    box.y = Math.max(box.y + down, 0);
  }
  send("pile", { box });
  return true;
}
