// Naming people, dealing them in, and saying who is who.

import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { nameOf } from "../names.js";
import { pickFrom, portrait } from "../parts.js";
import {
  asSeen,
  closeDialog,
  faceOf,
  openDialog,
  send,
  sendAndClose,
  player,
  players,
  store,
} from "../store.js";
import { STATUSES } from "../words.js";

const open = (view, details) => openDialog(view, { ...details, holdsPlay: true });
export const openPlayer = (who) => open(aboutPlayer, { id: who.id });

/** Whatever a click on that face calls for. */
export function openFace(face) {
  if (face.player === null) open(joining, { track: face.track });
  else openPlayer(player(face.player));
}

export function pickPlayer(state) {
  const note = (who) => STATUSES[who.status];
  const join = h("button", { onclick: () => open(joinLate) }, t("Someone else wants to play"));
  return {
    title: t("Who is it about?"),
    body: [pickFrom(asSeen(players()), openPlayer, { note }), h("div.row", join)],
  };
}

function rowOnScreen() {
  const inPicture = store.state.picture?.faces.filter((face) => face.player !== null) ?? [];
  return asSeen(inPicture.length ? inPicture.map((face) => player(face.player)) : players());
}

/** Goes along the row and round again to each without a name, or if all have one, to everyone. */
export function nameNext(after, row = rowOnScreen(), { isTour, seen = [] } = {}) {
  const place = row.findIndex((who) => who.id === after) + 1;
  const waiting = [...row.slice(place), ...row.slice(0, place)]
    .map(({ id }) => player(id))
    .filter((who) => who && who.status !== "left" && who.id !== after && !seen.includes(who.id));
  isTour ??= after === undefined && waiting.every((who) => who.is_named);
  const next = waiting.find((who) => isTour || !who.is_named);
  if (next) open(aboutPlayer, { id: next.id, isTour, seen: [...seen, after] });
  else closeDialog();
}

export function nameForm(who, submit, label) {
  const taken = players().map((other) => other.name);
  const offers = (store.state.last_names ?? []).filter((name) => !taken.includes(name));
  function onsubmit(event) {
    event.preventDefault();
    submit(event.target.elements.name.value);
  }
  const input = {
    name: "name",
    type: "text",
    dir: "auto",
    "aria-label": t("Name"),
    "data-first": true,
  };
  // A spelling checker may send what is typed to the browser's maker.
  const privacy = { autocomplete: "off", spellcheck: "false" };
  return h(
    "div.naming",
    portrait(who),
    h(
      "div.stack",
      h(
        "form",
        { onsubmit },
        h("input", {
          ...input,
          ...privacy,
          value: who?.is_named ? who.name : "",
          placeholder: who?.name ?? t("Name"),
        }),
        h("button.primary", label, h("kbd", t("Enter"))),
      ),
      offers.length > 0 &&
        h(
          "div.row.offers",
          h("span.soft", t("Last time:")),
          offers.map((name) => h("button", { dir: "auto", onclick: () => submit(name) }, name)),
        ),
    ),
  );
}

/** Everything that concerns one player. */
function aboutPlayer(state, dialog) {
  const who = player(dialog.id);
  if (!who) return null;
  const isSetUp = state.phase === "set_up";
  async function sendAndGoOn(name, fields) {
    const row = rowOnScreen();
    if (name && !(await send(name, { player: who.id, ...fields }))) return;
    // Someone whose name has just moved to this face needs another.
    const seen = dialog.seen?.filter((id) => player(id)?.is_named || !row.find((p) => p.id === id)?.is_named);
    if (store.dialog !== dialog) return;
    if (isSetUp) nameNext(who.id, row, { ...dialog, seen });
    else closeDialog();
  }
  const rename = (name) => sendAndGoOn(name !== (who.is_named ? who.name : "") && "rename", { name });
  const rule = (name, label) =>
    h("button", { onclick: () => sendAndClose(name, { player: who.id }) }, label);
  const face = state.picture?.faces.find((each) => each.player === who.id && each.is_there);
  const isOver = state.phase === "over";
  return {
    title: who.is_named ? nameOf(who) : t("Who is this?"),
    body: [
      nameForm(who, rename, t("OK")),
      h(
        "div.row",
        !isOver && who.status === "playing" && rule("sit_out", t("Take a break")),
        !isOver && who.status === "sitting_out" && rule("come_back", t("Back in")),
        !isSetUp && state.call?.dealt_in.includes(who.id) && rule("false_start", t("Made a false start")),
        face && correction(face.track, t("Wrong face")),
        !isOver && h("button", { onclick: () => sendAndGoOn("leave") }, t("Only watching")),
      ),
    ],
  };
}

function joining(state, { track }) {
  const join = (name) => sendAndClose("join", { track, name });
  const face = faceOf(track);
  return {
    title: t("Who is joining in?"),
    body: [
      nameForm(face, join, t("Join")),
      face && h("div.row", correction(track, t("They are already playing"))),
    ],
  };
}

export function joinLate(state) {
  const people = state.newcomers.length ? state.newcomers : state.onlookers;
  if (people.length === 1) return joining(state, { track: people[0] });
  const choice = (track, place) =>
    h(
      "button.option",
      { onclick: () => open(joining, { track }) },
      t("Onlooker {number} from the screen's left", { number: place + 1 }),
    );
  return {
    title: t("Who is joining in?"),
    body: people.length
      ? h("div.row", asSeen(people).map(choice))
      : h("p.hint", t("Sit down and face the camera. I'll spot you in a few seconds.")),
  };
}

const correction = (track, label) =>
  h("button", { onclick: () => open(whoIsIt, { track }) }, label);

function whoIsIt(state, { track }) {
  const face = faceOf(track);
  if (!face) return null;
  const others = players().filter((who) => who.id !== face.player);
  const photo = portrait(face.player === null ? face : player(face.player));
  return { title: h("span.titled", photo, t("Who is it?")), body: answers(face, others) };
}

/** One click says which of these people that face is, or that it is none of them. */
export function answers({ track, player: owner = null }, people) {
  const identify = (id) => sendAndClose("identify", { tracks: [track], players: [id] });
  async function join() {
    if (owner === null || (await identify(null))) open(joining, { track });
  }
  const answer = (tag, onclick, content) => h(tag, { onclick }, content);
  return h(
    "div.row.answers",
    people.map((who) => answer("button.primary", () => identify(who.id), nameOf(who))),
    answer("button", join, t("Someone new")),
    answer("button", () => identify(null), t("Only watching")),
  );
}
