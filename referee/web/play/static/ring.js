// A plan of the circle: who sits beside whom, and where a camera is still needed.

import { h } from "./base/dom.js";
import { t } from "./base/language.js";
import { portrait } from "./parts.js";
import { sitter } from "./picture.js";
import { faceOf } from "./store.js";
import { listed, names } from "./words.js";

const STANDS = 3; // that are shown until there are several cameras

const at = (turn, reach) => ({ vars: { turn: `${turn}turn`, reach } });

/** A camera stands at the near edge of the table, and looks across it at `turn`. */
const stand = (turn, label) => h("b.stand", at(turn + 0.5, 0.52), label);

export function ringPlan({ ring }) {
  if (!ring) {
    const turns = (count) => Array.from({ length: count }, (_, index) => index / count);
    return plan(
      t("Players in a circle, and three phones on the table that each look across it"),
      turns(9).map((turn) => h("i.chair", at(turn, 1))),
      turns(STANDS).map((turn, index) => stand(turn, index + 1)),
    );
  }
  const chairs = ring.stretches.flatMap((row) => (ring.is_closed ? row : [...row, null]));
  const turnOf = (track) => chairs.findIndex((own) => own?.join() === track.join()) / chairs.length;
  const chair = (track, index) => {
    const face = track && faceOf(track);
    const place = at(index / chairs.length, 1);
    return face ? h("i.chair", place, portrait(sitter(face) ?? face)) : h("i.chair.unknown", place, "?");
  };
  const middleOf = (sees) => turnOf(sees[0]) + (sees.length - 1) / 2 / chairs.length;
  return plan(
    t("The circle, as the cameras see it"),
    chairs.map(chair),
    ring.cameras.map(({ number, sees }) => sees.length > 0 && stand(middleOf(sees), number)),
  );
}

const plan = (label, ...parts) => h("div.ring", { role: "img", "aria-label": label }, parts);

/** What most needs putting right, if anything. */
export function ringAdvice({ ring }) {
  if (!ring) return null;
  const blind = ring.cameras.filter(({ sees }) => !sees.length).map(({ number }) => number);
  if (ring.unfound.length) return t("No camera sees {names}", { names: names(ring.unfound) });
  if (blind.length) return t("Camera {number} sees nobody yet", { number: listed(blind) });
  if (!ring.is_timed) return t("Switch the light off and on, so that I can time the cameras");
  if (!ring.is_closed) return t("Does anyone sit at a “?”? Then turn a camera that way");
  return t("I can see the whole circle");
}
