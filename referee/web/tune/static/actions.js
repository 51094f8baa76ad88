// Everything that the user can do, and the questions that it puts to the server.

import { ask } from "./base/link.js";
import { hasOwn, keepDraft, keptDraft, setOwn, shownTimes, state, thresholdSlider } from "./state.js";

const LIVE_EVERY = 100; // milliseconds between looks at the camera
const PLAY_EVERY = 40;
const LONGEST_STRIDE = 0.5; // seconds of video; a slow computer plays slowly instead

export const hooks = { render() {}, showFit() {} };
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** The server refuses a page that was opened on other footage. */
const put = (url, question, form) => ask(url, { ...question, about: state.setUp.about }, form);

/** What the user asked for keeps its `refusal` on show, while routine faults come and go. */
async function attempt(work, kind = "fault") {
  try {
    await work();
    state[kind] = "";
  } catch (error) {
    state[kind] = error.message;
  }
  hooks.render();
}

/** One at a time, and always once more after the last call, so that a drag never queues up. */
function latestOnly(work) {
  let running = null;
  let isWanted = false;
  async function run() {
    while (isWanted) {
      isWanted = false;
      await attempt(work);
    }
    running = null;
  }
  return () => {
    isWanted = true;
    return (running ??= run());
  };
}

const judge = latestOnly(async () => {
  const losses = [...state.draft.losses]; // which the answer's rounds point into
  state.judged = { ...(await put("judge", { ...state.draft, time: state.time })), losses };
});

let stepsWanted = 0;
const fetchPicture = latestOnly(async () => {
  const wanted = { time: state.time, step: stepsWanted };
  stepsWanted = 0;
  const picture = await put("frame", wanted);
  const image = new Image();
  image.src = picture.image;
  await image.decode();
  state.picture = { ...picture, image };
  if (wanted.step && state.time === wanted.time) moveTo(picture.time);
  if (!state.playing && state.traces.live) judge(); // for the meters
  if (!state.playing && state.setUp.game === "pig") fetchHands();
});

// Hands are slow to find, the first ones most of all, so the picture does not wait for them.
const fetchHands = latestOnly(async () => {
  const { time, hands } = await put("frame", { time: state.picture.time, hands: true });
  if (time === state.picture.time) state.picture = { ...state.picture, hands };
});

function moveTo(time) {
  const { start, end } = state.traces;
  state.time = Math.min(Math.max(time, start), end);
  const [from, to] = shownTimes();
  if (state.time < from || state.time > to) state.from = state.time - (to - from) / 4;
}

function changed() {
  state.message = state.refusal = "";
  keepDraft();
  hooks.render();
  judge();
}

export async function begin() {
  await attempt(async () => {
    [state.setUp, state.traces] = await Promise.all([ask("set-up"), ask("traces")]);
    state.draft = keptDraft();
  });
  if (!state.draft) return;
  await judge();
  if (state.traces.live) togglePlay();
  else seek(state.judged?.rounds[0]?.decided ?? 0);
}

export function seek(time, seat = state.seat) {
  state.playing = false;
  state.seat = seat;
  moveTo(time);
  hooks.render();
  fetchPicture();
}

export function step(frames) {
  stepsWanted += frames;
  seek(state.time);
}

export function zoom(span) {
  state.span = span;
  state.from = state.time - span / 2;
  hooks.render();
}

let playRun = 0;
export async function togglePlay() {
  if (state.playing) return seek(state.time);
  const run = ++playRun;
  state.playing = true;
  if (state.time >= state.traces.end) moveTo(0);
  let before = performance.now();
  while (state.playing && run === playRun) {
    const now = performance.now();
    if (state.traces.live) await followCamera();
    else moveTo(state.time + Math.min((now - before) / 1000, LONGEST_STRIDE));
    before = now;
    await Promise.all([fetchPicture(), pause(state.traces.live ? LIVE_EVERY : PLAY_EVERY)]);
    if (!state.traces.live && state.time >= state.traces.end) seek(state.time);
  }
}

async function followCamera() {
  await attempt(async () => {
    state.traces = await ask("traces");
  });
  const { draft, traces } = state;
  draft.losses = draft.losses.filter((loss) => loss.time >= traces.start);
  draft.moments = draft.moments.filter((moment) => moment.time >= traces.start);
  if (state.playing) state.time = state.from = traces.end;
  await judge();
}

export function turn(slider, value) {
  state.draft.settings[slider.section][slider.name] = Math.min(Math.max(value, slider.low), slider.high);
  changed();
}

/** Moves this player's own threshold if they have one, and otherwise everyone's. */
export function dragThreshold(player, value) {
  const slider = thresholdSlider();
  const allowed = Math.min(Math.max(Math.round(value * 100) / 100, slider.low), slider.high);
  if (hasOwn(player)) giveOwn(player, allowed);
  else turn(slider, allowed);
}

export function giveOwn(player, value) {
  setOwn(player, value);
  changed();
}

export function useSettings(settings) {
  state.draft.settings = structuredClone(settings);
  changed();
}

export function correctRound(round, seat) {
  const isAboutIt = (loss) => loss === state.judged.losses[round.loss] || loss.time === round.time;
  const others = state.draft.losses.filter((loss) => !isAboutIt(loss));
  state.draft.losses = seat ? [...others, { seat, time: round.time }] : others;
  changed();
}

export function markMoment(signalling) {
  const { draft, seat, time } = state;
  const others = draft.moments.filter((one) => one.seat !== seat || one.time !== time);
  draft.moments = [...others, { seat, time, signalling }];
  changed();
}

/** The index counts through the losses and then the moments. */
export function dropCorrection(index) {
  const { losses, moments } = state.draft;
  if (index < losses.length) losses.splice(index, 1);
  else moments.splice(index - losses.length, 1);
  changed();
}

export async function fit() {
  state.fitting = true;
  state.playing = false;
  hooks.render();
  await attempt(async () => hooks.showFit(await put("fit", state.draft)), "refusal");
  state.fitting = false;
  hooks.render();
}

export async function save() {
  await attempt(async () => {
    const settings = structuredClone(state.draft.settings);
    state.message = (await put("save", { ...state.draft, opened_with: state.setUp.settings })).message;
    state.setUp.settings = settings;
    keepDraft();
  }, "refusal");
  judge();
}

export function exportCsv() {
  return attempt(async () => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await put("csv", state.draft, "blob"));
    link.download = "referee-traces.csv";
    link.click();
    URL.revokeObjectURL(link.href);
  }, "refusal");
}
