// A second look at a recording: its rounds, the one that is picked, and the standings.

import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { openPhotoFinish } from "../dialogs/finish.js";
import { nameForm } from "../dialogs/people.js";
import { whoLost } from "../dialogs/rulings.js";
import { inSentence, nameOf } from "../names.js";
import { pickFrom } from "../parts.js";
import { openDialog, player, players, send, sendAndClose } from "../store.js";
import { roundName, whoWon } from "../words.js";

export function rounds(state) {
  const { progress, is_saved } = state;
  const isDone = progress === null;
  const canSave = isDone && state.rounds.length > 0 && !is_saved;
  const hasNameless = players().some((who) => !who.is_named);
  return {
    title: isDone ? t("A second look") : t("Watching the video: {percent}%", { percent: Math.round(100 * progress) }),
    body: h(
      "div.second-look",
      h("ol.rounds", state.rounds.map(line), isDone && !state.rounds.length && h("p.hint", t("I found no round."))),
      h("aside.stack", standings(state), state.notices.map((notice) => h("small.soft", notice))),
    ),
    buttons: [
      h("button.loud", { disabled: !state.players, onclick: () => openDialog(pickToName) }, t("Name players")),
      h("span.gap.soft", hasNameless && t("Only players with names go into the standings.")),
      h("button.primary", { disabled: !canSave, onclick: () => send("save_scores") }, is_saved ? t("Saved") : t("Save to the standings")),
    ],
  };
}

function line({ number, at, loser, outcome, ruling, winners }, index) {
  const about = (then) => async () => (await send("look_at", { index })) && then();
  const unsettled = outcome === "too_close" ? t("Too close to call!") : t("I couldn't see!");
  const nobody = ruling === "void" ? t("That one doesn't count") : unsettled;
  return h(
    "li.row",
    h("span.soft", `${at} · ${roundName(number)}`),
    h("strong.gap", loser ? `${inSentence(loser)} ${t("was last!")}` : nobody, winners.length > 0 && ` ${whoWon(winners)}`),
    ruling !== "camera" && h("button", { onclick: about(() => send("undo")) }, t("Undo my ruling")),
    h("button", { onclick: about(() => openDialog(whoLost)) }, t("Change who lost")),
    h("button.loud", { onclick: about(openPhotoFinish) }, t("Photo finish")),
  );
}

function standings({ standings }) {
  const row = ({ name, wins, rounds, losses }) =>
    h("tr", h("th", nameOf({ name })), [wins, rounds, losses].map((count) => h("td", count)));
  const headings = [t("Name"), t("Wins"), t("Rounds"), t("Losses")];
  return h("table.standings", h("tr.soft", headings.map((words) => h("th", words))), standings.map(row));
}

const pickToName = () => ({
  title: t("Who is it about?"),
  body: pickFrom(players(), ({ id }) => openDialog(naming, { id })),
});

const naming = (_, { id }) => ({
  title: t("Who is this?"),
  body: nameForm(player(id), (name) => sendAndClose("rename", { player: id, name }), t("OK")),
});
