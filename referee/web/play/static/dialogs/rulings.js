// The host's rulings that need a player picked.

import { h } from "/base/dom.js";
import { nameOf, pickFrom, portrait } from "/parts.js";
import { asSeen, atSeat, openDialog, sendAndClose, player, players, playing } from "/store.js";

const dealtIn = (state) => asSeen(state.call.dealt_in.map(player));
const blame = (name) => (who) => sendAndClose(name, { loser: who.id });

export const overrule = (state) => ({
  title: `Who really lost round ${state.call.number}?`,
  body: pickFrom(dealtIn(state), blame("overrule")),
});

export const scoreByHand = () => ({
  title: "I missed a round? Tell me who lost it",
  body: pickFrom(asSeen(playing()), blame("score_by_hand")),
});

export function falseStart(state) {
  const wasFirst = (who) => state.call.first.includes(who.id);
  const hints = {
    note: (who) => wasFirst(who) && "was first",
    first: dealtIn(state).find(wasFirst),
  };
  return {
    title: "Who signalled first without four of a kind?",
    body: pickFrom(
      dealtIn(state),
      (who) => sendAndClose("false_start", { player: who.id }),
      hints,
    ),
  };
}

export function sitOut() {
  const isAway = (who) => who.status === "sitting_out";
  const toggle = (who) => sendAndClose(isAway(who) ? "come_back" : "sit_out", { player: who.id });
  const stillIn = asSeen(players()).filter((who) => who.status !== "out");
  return {
    title: "Who is sitting out, or coming back?",
    body: pickFrom(stillIn, toggle, { note: (who) => (isAway(who) ? "come back" : "sit out") }),
  };
}

export const leave = () => ({
  title: "Who has stopped playing?",
  body: pickFrom(asSeen(players()), (who) => sendAndClose("leave", { player: who.id })),
});

export function swapSeats(state, { moved }) {
  if (!moved) {
    return {
      title: "Who has changed seats?",
      body: pickFrom(asSeen(players()), (who) => openDialog(swapSeats, { moved: who })),
    };
  }
  const seats = state.seating.map(
    (_, index) => atSeat(index + 1) ?? { seat: index + 1, name: "Onlooker" },
  );
  function swapWith({ seat }) {
    const seating = [...state.seating];
    [seating[moved.seat - 1], seating[seat - 1]] = [seating[seat - 1], moved.id];
    sendAndClose("change_seats", { seating });
  }
  return {
    title: h("span.titled", portrait(moved), nameOf(moved), "swapped with…"),
    body: pickFrom(asSeen(seats.filter(({ seat }) => seat !== moved.seat)), swapWith),
  };
}
