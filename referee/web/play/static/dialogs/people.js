// Naming people, dealing them in, and saying who sits where.

import { h } from "/base/dom.js";
import { portrait } from "/parts.js";
import {
  asSeen,
  atSeat,
  closeDialog,
  openDialog,
  send,
  sendAndClose,
  player,
  players,
  store,
} from "/store.js";

const faceAt = (seat) => store.state.picture?.faces.find((face) => face.seat === seat);

/** Whatever a click on that face calls for. */
export function openSeat(seat) {
  if (store.state.phase === "seating") openDialog(whoSitsWhere);
  else if (atSeat(seat)) openDialog(naming, { id: atSeat(seat).id });
  else openDialog(joining, { seat });
}

/** Goes along the row: from the first without a name, to each next one. */
export function nameNext(after) {
  const row = asSeen(players());
  const rest = row.slice(row.findIndex((who) => who.id === after) + 1);
  const isTour = after === undefined ? row.every((who) => who.is_named) : store.dialog?.isTour;
  const next = rest.find((who) => isTour || !who.is_named);
  if (next) openDialog(naming, { id: next.id, isTour });
  else closeDialog();
}

function nameForm(who, submit, label) {
  const taken = players().map((other) => other.name);
  const offers = store.state.last_names.filter((name) => !taken.includes(name));
  function onsubmit(event) {
    event.preventDefault();
    submit(event.target.elements.name.value);
  }
  const input = {
    name: "name",
    type: "text",
    dir: "auto",
    "aria-label": "Name",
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
          placeholder: who?.name ?? "Name",
        }),
        h("button.primary", label, h("kbd", "Enter")),
      ),
      offers.length > 0 &&
        h(
          "div.row.offers",
          h("span.soft", "Last time:"),
          offers.map((name) => h("button", { dir: "auto", onclick: () => submit(name) }, name)),
        ),
    ),
  );
}

function naming(state, dialog) {
  const who = player(dialog.id);
  if (!who || who.status === "left") return null;
  async function rename(name) {
    const isSame = name === (who.is_named ? who.name : "");
    const isDone = isSame || (await send("rename", { player: who.id, name }));
    if (isDone && store.dialog === dialog) nameNext(who.id);
  }
  const dismiss = () => sendAndClose("leave", { player: who.id });
  return {
    title: "Who is this?",
    body: [
      nameForm(who, rename, "OK"),
      h("div.row", h("button", { onclick: dismiss }, "Not playing, only watching")),
    ],
  };
}

function joining(state, { seat, track = state.tracks[seat - 1] }) {
  const join = (name) => sendAndClose("join", { track, name });
  return { title: "Who is joining in?", body: nameForm(faceAt(seat), join, "Join") };
}

export function joinLate(state) {
  const places = state.seating.map((_, index) => index + 1);
  const nextTo = (seat) => (atSeat(seat - 1) ?? atSeat(seat + 1))?.name ?? `seat ${seat}`;
  const onlookers = places
    .filter((seat) => !atSeat(seat))
    .map((seat) => [`The onlooker next to ${nextTo(seat)}`, { seat }]);
  const newcomers = asSeen(state.newcomers).map((track, place) => [
    `Newcomer ${place + 1} from the screen's left`,
    { track },
  ]);
  const people = [...newcomers, ...onlookers];
  if (people.length === 1) return joining(state, people[0][1]);
  const choice = ([label, who]) =>
    h("button.option", { onclick: () => openDialog(joining, who) }, label);
  return {
    title: "Who is joining in?",
    body: people.length
      ? h("div.row", people.map(choice))
      : h("p.hint", "Sit down and face the camera. I'll spot you in a few seconds."),
  };
}

export function whoSitsWhere(state) {
  const faces = state.picture?.faces ?? [];
  if (!faces.length) return null;
  function onsubmit(event) {
    event.preventDefault();
    const chosen = (face) => event.target.elements[`seat${face.seat}`].value;
    sendAndClose("change_seats", { seating: faces.map((face) => Number(chosen(face)) || null) });
  }
  function place(face) {
    // With someone missing or new, the old seat numbers would give out the wrong names.
    const guess = faces.length === state.seating.length ? atSeat(face.seat)?.id : undefined;
    const options = players().map((who) =>
      h("option", { value: who.id, selected: who.id === guess }, who.name),
    );
    return h(
      "label.place",
      portrait(face.player === null ? face : player(face.player)),
      h(
        "select",
        { name: `seat${face.seat}`, "aria-label": `Seat ${face.seat}`, "data-first": true },
        h("option", { value: "" }, "Only watching"),
        options,
      ),
    );
  }
  return {
    title: "Who sits where?",
    body: h(
      "form.stack",
      { onsubmit },
      h("div.row", asSeen(faces).map(place)),
      h("div.row", h("button.primary", "That's right")),
    ),
  };
}
