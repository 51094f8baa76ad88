// One plot for each player. A signal is always drawn upwards, whichever way its level runs.

import { h, patch } from "./base/dom.js";
import { dragThreshold, giveOwn, seek } from "./actions.js";
import { hasOwn, shownTimes, state, thresholdSlider, thresholdOf } from "./state.js";

const GRAB = 7; // pixels either side of the line
const EDGE = 6; // pixels kept clear at the top and bottom
const STATES = { up: "Signal!", down: "No signal", unknown: "Not sure" };
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

let dragged = null; // "time", or "grabbed" and then "line" once it has moved

/** From 0 at the foot of a plot to 1 at its top. No level at all is drawn at the foot. */
function heightOf(level) {
  if (level == null) return 0;
  const share = Math.min(level / thresholdSlider().high, 1);
  return state.setUp.direction > 0 ? share : 1 - share;
}

const levelAt = (height) => thresholdSlider().high * (state.setUp.direction > 0 ? height : 1 - height);
const yOf = (level, pixels) => pixels - EDGE - heightOf(level) * (pixels - 2 * EDGE);

export function renderPlots(list) {
  const { players } = state.judged;
  while (list.children.length > players.length) list.lastChild.remove();
  while (list.children.length < players.length) {
    list.append(h("li", h("div.who"), h("div.plot", h("canvas", { tabindex: 0, role: "slider" }))));
  }
  players.forEach((player, index) => {
    const row = list.children[index];
    row.classList.toggle("chosen", player.seat === state.seat);
    patch(row.firstChild, label(player));
    row.querySelector("input").checked = hasOwn(player);
    listen(row.querySelector("canvas"), player);
  });
  players.forEach((player, index) => draw(list.children[index].querySelector("canvas"), player));
}

function label(player) {
  const own = {
    type: "checkbox",
    "aria-label": `${player.name} has their own ${thresholdSlider().label.toLowerCase()}`,
    onchange: ({ target }) => giveOwn(player, target.checked ? thresholdOf(player) : null),
  };
  return [
    h("strong", { title: player.name }, h("span.seat", player.seat), h("bdi", player.name)),
    h("label.soft", h("input", own), hasOwn(player) ? `Own: ${thresholdOf(player)}` : "Own line"),
    state.traces.live && meter(player),
  ];
}

function meter(player) {
  const level = heightOf(player.level);
  const vars = { level, line: heightOf(thresholdOf(player)) };
  const range = { "aria-valuemin": 0, "aria-valuemax": 1, "aria-valuenow": level.toFixed(2) };
  const attributes = { role: "meter", "aria-label": player.name, class: player.now, vars, ...range };
  return h("div.meter", attributes, h("span", STATES[player.now]));
}

function listen(canvas, player) {
  const slider = thresholdSlider();
  canvas.ariaLabel = `${slider.label} for ${player.name}`;
  canvas.ariaValueMin = slider.low;
  canvas.ariaValueMax = slider.high;
  canvas.ariaValueNow = thresholdOf(player);
  const isOnLine = ({ offsetY }) =>
    Math.abs(offsetY - yOf(thresholdOf(player), canvas.clientHeight)) <= GRAB;
  function seekTo({ offsetX }) {
    const [from, to] = shownTimes();
    seek(from + (to - from) * Math.min(Math.max(offsetX / canvas.clientWidth, 0), 1), player.seat);
  }
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    dragged = isOnLine(event) ? "grabbed" : "time";
    if (dragged === "time") seekTo(event);
  };
  canvas.onpointermove = (event) => {
    canvas.classList.toggle("on-line", isOnLine(event));
    if (dragged === "time") seekTo(event);
    else if (dragged) {
      dragged = "line";
      const pixels = canvas.clientHeight;
      dragThreshold(player, levelAt((pixels - EDGE - event.offsetY) / (pixels - 2 * EDGE)));
    }
  };
  canvas.onpointerup = (event) => dragged === "grabbed" && seekTo(event); // only a click after all
  canvas.onlostpointercapture = () => (dragged = null);
  canvas.onkeydown = (event) => {
    const upwards = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === "Enter") seek(state.time, player.seat);
    if (!upwards) return;
    event.preventDefault();
    dragThreshold(player, thresholdOf(player) + 0.01 * upwards * state.setUp.direction);
  };
}

function draw(canvas, player) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "bold 12px system-ui, sans-serif";
  const [from, to] = shownTimes();
  const x = (time) => ((time - from) / (to - from)) * width;
  const plot = { pen, width, height, x, from, to, line: yOf(thresholdOf(player), height) };
  const person = state.traces.people[player.person];
  if (person) drawTrace(plot, person);
  drawRounds(plot, player.seat);
  drawThreshold(plot);
  drawLosses(plot, player.seat);
  drawMarks(plot, player.seat);
  pen.fillStyle = colour("cream");
  pen.fillRect(x(state.time) - 0.5, 0, 1, height);
}

function drawTrace({ pen, width, height, x, from, to, line }, { times, levels, inView }) {
  const path = new Path2D();
  path.moveTo(x(Math.max(times[0], from - 1)), height + 2);
  pen.fillStyle = "#77708a";
  times.forEach((time, index) => {
    if (time < from - 1 || time > to + 1) return;
    path.lineTo(x(time), yOf(levels[index], height));
    if (!inView[index]) pen.fillRect(x(time), height - 4, x(times[index + 1]) - x(time) + 0.5, 4);
  });
  path.lineTo(x(Math.min(times.at(-1), to + 1)), height + 2);
  pen.save();
  pen.clip(path);
  pen.fillStyle = "#6fe3b477";
  pen.fillRect(0, 0, width, line);
  pen.restore();
  pen.strokeStyle = colour("mint");
  pen.lineWidth = 1.5;
  pen.stroke(path);
}

function drawRounds({ pen, height, x, from, to, line }, seat) {
  for (const round of state.judged.rounds) {
    if (!round.number || round.decided < from || round.signals[0].at > to) continue;
    const start = x(round.signals[0].at);
    pen.fillStyle = round.loser === seat ? "#ff8ab255" : "#ffffff12";
    pen.fillRect(start, 0, x(round.decided) - start, height);
    pen.fillStyle = colour("cream");
    const signal = round.signals.find((one) => one.seat === seat);
    if (!signal) continue;
    const [earliest, latest] = [x(signal.at - signal.error), x(signal.at + signal.error)];
    pen.fillRect(earliest, line - 2, latest - earliest, 4);
    pen.beginPath();
    pen.arc(x(signal.at), line, 4.5, 0, 2 * Math.PI);
    pen.fill();
  }
}

/** In words, before the race, where there is seldom a trace to hide. */
function drawLosses({ pen, height, x, from }, seat) {
  const words = x(from + 5) > 50 ? "loses" : "L";
  const wide = pen.measureText(words).width + 6;
  for (const round of state.judged.rounds.filter(({ loser }) => loser === seat)) {
    const left = x(round.signals[0].at) - wide;
    pen.fillStyle = colour("pink");
    pen.fillRect(left, height - 24, wide, 15);
    pen.fillStyle = colour("night");
    pen.fillText(words, left + 3, height - 12);
  }
}

function drawThreshold({ pen, width, line }) {
  pen.fillStyle = colour("gold");
  pen.fillRect(0, line - 1, width, 2);
  pen.beginPath();
  pen.roundRect(width - 24, line - 5, 22, 10, 5);
  pen.fill();
}

function drawMarks({ pen, height, x }, seat) {
  pen.fillStyle = colour("pink");
  for (const { time, signalling } of state.draft.moments.filter((one) => one.seat === seat)) {
    pen.fillRect(x(time) - 1, 0, 2, height);
    pen.fillText(signalling ? "signal" : "no signal", x(time) + 4, height - 8);
  }
}
