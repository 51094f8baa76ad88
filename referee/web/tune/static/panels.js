// The page's words and controls.

import { h } from "./base/dom.js";
import * as actions from "./actions.js";
import { clock, shownTimes, state, valueOf } from "./state.js";

const ZOOMS = [
  ["All", Infinity],
  ["30 s", 30],
  ["5 s", 5],
];

const button = (words, onclick, more = {}) => h("button", { onclick, ...more }, words);
export const isUnsaved = () =>
  JSON.stringify(state.draft.settings) !== JSON.stringify(state.setUp.settings);

export function header() {
  const { game, source, defaults, saveTo } = state.setUp;
  const warning = state.traces.warnings.join(" ") || state.judged.problem;
  const trouble = state.refusal || state.fault || warning;
  const note = state.message || (isUnsaved() ? "Not saved yet." : !trouble && source);
  return [
    h("h1", `Tune ${game}`),
    h("p.note", { role: "status" }, trouble && h("span.trouble", trouble), trouble && note && " ", note),
    button("Export CSV", actions.exportCsv),
    button("Back to defaults", () => actions.useSettings(defaults)),
    button("Save", actions.save, { class: "primary", title: `Saves to ${saveTo}` }),
  ];
}

export function transport() {
  const play = state.traces.live ? "Go live" : "Play";
  return [
    button(state.playing ? "Pause" : play, actions.togglePlay),
    button("◀", () => actions.step(-1), { "aria-label": "Previous frame" }),
    button("▶", () => actions.step(1), { "aria-label": "Next frame" }),
    h("input", {
      type: "range",
      "aria-label": "Time",
      min: state.traces.start,
      max: state.traces.end,
      step: "any",
      "data-value": state.time,
      oninput: ({ target }) => actions.seek(target.valueAsNumber),
    }),
    h("output", { "aria-live": "off" }, clock(state.time)),
  ];
}

export function sliders() {
  return state.setUp.sliders.map((slider) => {
    const input = h("input", {
      type: "range",
      id: slider.name,
      min: slider.low,
      max: slider.high,
      step: slider.high > 10 ? 0.5 : 0.01,
      "aria-describedby": `${slider.name}-help`,
      "data-value": valueOf(slider),
      oninput: ({ target }) => actions.turn(slider, target.valueAsNumber),
    });
    return h(
      "div.slider",
      h("div.bar", h("label", { for: slider.name }, slider.label), input, h("output", valueOf(slider))),
      h("p.soft", { id: `${slider.name}-help` }, `${slider.help} Default: ${slider.default}.`),
    );
  });
}

export function legend() {
  const [from, to] = shownTimes().map((time) => clock(time).slice(0, -3));
  const zooms = ZOOMS.map(([words, span]) =>
    button(words, () => actions.zoom(span), { "aria-pressed": String(state.span === span) }),
  );
  return [
    h(
      "p.soft",
      h("strong", `${state.setUp.quantity}, ${from} to ${to}. `),
      "Above the gold line is a signal: drag it down to count more, or up to count less. A dot ",
      `is when one began. Grey is a covered ${state.setUp.game === "pig" ? "nose" : "mouth"}. `,
      "Click to see that frame.",
    ),
    zooms,
  ];
}

export function rounds() {
  if (state.judged.rounds.length) return state.judged.rounds.map(roundCard);
  return h("li.none.soft", "No round is settled with these settings. Drag a line, or mark a signal.");
}

function roundCard(round) {
  const title = `${round.number ? `Round ${round.number}` : "Gone"}, ${clock(round.time).slice(0, -3)}`;
  const first = round.signals[0]?.at;
  const order = round.signals.map(({ seat, at }) =>
    h("span", h("span.seat", seat), at === first ? "first" : `+${(at - first).toFixed(2)}`),
  );
  return h(
    "li",
    { class: [round.was && "changed", !round.number && "gone"] },
    button(title, () => actions.seek(round.signals.at(-1)?.at ?? round.time)),
    h("strong.verdict", round.words),
    round.was && h("p.was", `Changed. Was: ${round.was}`),
    h("p.order", order),
    round.number && loserChoice(round),
  );
}

function loserChoice(round) {
  const players = state.judged.players.filter((player) => round.seats.includes(player.seat));
  const judged = state.judged.losses[round.loss];
  const said = state.draft.losses.find((loss) => loss === judged || loss.time === round.time);
  return h(
    "select",
    {
      "aria-label": `Who really lost round ${round.number}?`,
      "data-value": String(said?.seat ?? 0),
      onchange: ({ target }) => actions.correctRound(round, Number(target.value)),
    },
    h("option", { value: 0 }, "Who really lost?"),
    players.map(({ seat, name }) => h("option", { value: seat }, `${name} lost`)),
  );
}

export function corrections() {
  const player = state.judged.players.find((one) => one.seat === state.seat);
  const said = state.judged.corrections.map(({ words, met }, index) =>
    button([met ? "✓ " : "Not met: ", words, " ×"], () => actions.dropCorrection(index), {
      class: ["said", !met && "unmet"],
      "aria-label": `${words}. The camera ${met ? "agrees" : "disagrees"}. Remove.`,
    }),
  );
  return [
    h("span.soft", player ? `${player.name}, in this frame:` : "Click a plot to mark it:"),
    button("Signalling", () => actions.markMoment(true), { disabled: !player }),
    button("Not signalling", () => actions.markMoment(false), { disabled: !player }),
    button(state.fitting ? "Searching…" : "Fit to what I said", actions.fit, {
      class: "loud",
      disabled: state.fitting || !said.length,
    }),
    h("div.bar.all-said", said),
  ];
}

export function fitResult({ settings, table, upsets, conclusion }, close) {
  const heads = ["You said", "Before", settings ? "After" : "At best"];
  const agreed = upsets ? "These settings agree, but change another round" : "These settings agree";
  const use = () => {
    actions.useSettings(settings);
    close();
  };
  return h(
    "div.stack",
    h("h2", { id: "dialog-title" }, settings ? agreed : "No settings agree"),
    h(
      "table",
      h("tr", heads.map((words) => h("th", words))),
      table.map((cells) => h("tr", cells.map((words) => h("td", words)))),
    ),
    h("div", conclusion.map((line) => h("p", line))),
    h(
      "div.row",
      settings && button("Use them", use, { class: !upsets && "primary" }),
      button(settings ? "Keep mine" : "Close", close),
    ),
  );
}
