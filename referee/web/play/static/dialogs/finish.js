// "I wasn't last!": the last two side by side, in slow motion or frame by frame.

import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { ask } from "../base/link.js";
import { nobodyLost } from "./rulings.js";
import { fitted, nameOf } from "../names.js";
import { openDialog, send, sendAndClose, player, store, toast } from "../store.js";
import { seconds } from "../words.js";

const SLOWED = 5; // times
const REST = 1200; // milliseconds at each arrival, and at the end

export function openPhotoFinish() {
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  openDialog(photoFinish, { onKey, holdsPlay: true, index: 0, isPlaying: !isCalm });
}

function onKey(key, event) {
  const dialog = store.dialog;
  const moves = { ARROWLEFT: -1, ARROWRIGHT: 1 };
  if (!dialog.film) return false;
  if (key in moves) stepTo(dialog, dialog.index + moves[key]);
  else if (key === " " && !event.target.matches("button")) togglePlay(dialog);
  else return false;
  return true;
}

async function load(dialog) {
  try {
    dialog.film = await ask("finish");
  } catch (refusal) {
    return toast(refusal.message);
  }
  dialog.index = Math.min(dialog.index, dialog.film.shots.length - 1);
  playOn(dialog);
}

const hasArrived = (lane, shot) => lane.arrival !== null && shot.time >= lane.arrival.at;

function playOn(dialog) {
  clearTimeout(dialog.timer);
  if (store.dialog !== dialog) return;
  store.redraw();
  if (!dialog.isPlaying) return;
  const { shots, lanes } = dialog.film;
  const [before, shot, next] = [-1, 0, 1].map((step) => shots[dialog.index + step]);
  const isArrival =
    before && lanes.some((lane) => hasArrived(lane, shot) && !hasArrived(lane, before));
  const stay = !next || isArrival ? REST : 1000 * SLOWED * (next.time - shot.time);
  dialog.timer = setTimeout(() => {
    dialog.index = next ? dialog.index + 1 : 0;
    playOn(dialog);
  }, stay);
}

function stepTo(dialog, index) {
  dialog.index = Math.max(0, Math.min(index, dialog.film.shots.length - 1));
  dialog.isPlaying = false;
  playOn(dialog);
}

function togglePlay(dialog) {
  dialog.isPlaying = !dialog.isPlaying;
  playOn(dialog);
}

function photoFinish(state, dialog) {
  if (!state.call?.finish) return null;
  if (dialog.loaded !== state.call.finish) {
    dialog.loaded = state.call.finish; // the loser may arrive after the verdict
    load(dialog);
  }
  const { film, index } = dialog;
  return {
    title: t("Photo finish"),
    close: t("The call stands"),
    body: h(
      "div.finish.stack",
      { tabindex: -1, "data-first": true },
      film && [
        h(
          "div.lanes",
          film.lanes.map((_, side) => lane(film, side, film.shots[index], state.call.outcome === "loser")),
        ),
        timeline(dialog),
        controls(dialog, state.call),
      ],
    ),
  };
}

function lane({ lanes }, side, shot, isSure) {
  const { player: id, arrival, was_hidden } = lanes[side];
  const isThere = hasArrived(lanes[side], shot);
  const other = lanes[1 - side]?.arrival;
  // Where the referee could not tell them apart, no figure may.
  const gap = arrival && other && isSure && Math.max(arrival.at - other.at, 0);
  const news = isThere
    ? `✓ ${gap ? t("There, {time} later", { time: seconds(gap) }) : t("There!")}`
    : was_hidden
      ? t("Not seen")
      : t("Not yet…");
  return h(
    "figure.lane",
    { class: isThere && "there" },
    h("h2", fitted(player(id), Infinity)),
    h("img", { src: shot.pictures[side], alt: "", decoding: "sync" }),
    h("figcaption", news),
  );
}

function timeline(dialog) {
  const { shots, lanes } = dialog.film;
  const start = shots[0].time;
  const length = Math.max(shots.at(-1).time - start, 0.001);
  const share = (time) => Math.max(0, Math.min((time - start) / length, 1));
  const track = ({ player: id, arrival }) => [
    nameOf(player(id)),
    h(
      "div.track",
      arrival
        ? h("i.arrival", {
            vars: {
              from: share(arrival.at - arrival.error),
              to: share(arrival.at + arrival.error),
            },
          })
        : h("small", t("no signal seen")),
      h("i.now", { vars: { at: share(shots[dialog.index].time) } }),
    ),
  ];
  function scrub(event) {
    const tracks = event.currentTarget.querySelector(".track").getBoundingClientRect();
    const time = start + (length * (event.clientX - tracks.left)) / tracks.width;
    if (event.buttons)
      stepTo(
        dialog,
        shots.findLastIndex((shot) => shot.time <= time),
      );
  }
  return h("div.timeline", { onpointerdown: scrub, onpointermove: scrub }, lanes.map(track));
}

function controls(dialog, call) {
  const { shots, lanes } = dialog.film;
  const press = (onclick, label, key) => h("button", { onclick, class: key && "repeats" }, label, key && h("kbd", key));
  const blame = ({ player: loser }) =>
    loser !== call.loser &&
    player(loser).status !== "left" &&
    press(() => sendAndClose("overrule", { loser }), h("span", nameOf(player(loser)), ` ${t("lost")}`));
  return h(
    "div.row",
    press(() => stepTo(dialog, dialog.index - 1), t("Back"), "←"),
    press(() => togglePlay(dialog), dialog.isPlaying ? t("Stop") : t("Play"), t("Space")),
    press(() => stepTo(dialog, dialog.index + 1), t("On"), "→"),
    h("span.frame.soft", `${dialog.index + 1} / ${shots.length}`),
    lanes.map(blame),
    call.loser !== null && nobodyLost(),
    press(() => send("save_finish"), t("Save")),
  );
}
