// Pointing out the spoons: drag a box on the live picture, or steer one with the arrow keys.

import { h } from "/base/dom.js";
import { livePicture, pileMarks } from "/picture.js";
import { isMirrored, openDialog, send, store } from "/store.js";
import { counted } from "/words.js";

const STEP = 0.02; // of the picture's width
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export async function openPile() {
  // There is no picture while a round could be on.
  if (store.state.picture || (await send("pause"))) openDialog(pileDialog, { onKey });
}

function pileDialog(state, dialog) {
  const pile = state.picture?.pile;
  const wanted = state.deal ? ` There should be ${state.deal.spoons}.` : "";
  const over = pile && [
    pileMarks(state.picture, dialog.drawn?.box ?? pile.box),
    h("div.drawing", { onpointerdown: begin, onpointermove: stretch, onpointerup: finish }),
  ];
  return {
    title: "Drag a box round the spoons",
    close: "Done",
    body: [
      h("div.pile-picker", livePicture(state, { over })),
      h(
        "div.row",
        h("strong", { role: "status" }, `I can see ${counted(pile?.bowls.length ?? 0, "spoon")}.`, wanted),
        h("span.gap.soft", "Arrows move the box. Shift and arrows size it."),
        h("button", { disabled: !pile?.is_hosts, onclick: () => send("pile") }, "Forget my box"),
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
  const box = store.dialog.drawn?.box;
  store.dialog.drawn = null;
  if (box) send("pile", { box });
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
