// What the page knows. The draft is the user's; every verdict comes from the server.

export const state = {
  setUp: null,
  traces: null,
  judged: null,
  draft: null, // {settings, losses, moments}
  picture: null,
  time: 0,
  playing: false,
  span: Infinity, // seconds shown in the plots
  from: 0, // and the first of them
  seat: null, // the player whose plot was last clicked
  fitting: false,
  message: "",
  fault: "",
  refusal: "",
};

/** The slider that the plots' lines stand for. */
export const thresholdSlider = () => state.setUp.sliders[0];

export const valueOf = ({ section, name }) => state.draft.settings[section][name];

/** So that a reload loses nothing. */
export function keepDraft() {
  const { about, settings } = state.setUp;
  sessionStorage.setItem(about, JSON.stringify({ draft: state.draft, from: settings }));
}

export function keptDraft() {
  const { about, settings, losses } = state.setUp;
  const { draft, from } = JSON.parse(sessionStorage.getItem(about)) ?? {};
  const isCurrent = JSON.stringify(from) === JSON.stringify(settings);
  const fresh = { losses, moments: [], ...(!state.traces.live && draft) };
  return structuredClone({ ...fresh, settings: isCurrent ? draft.settings : settings });
}

function tablesOf(key) {
  const { players } = state.draft.settings;
  return Object.hasOwn(players, key) ? players[key] : {};
}

/** By name, or failing that by seat. */
function ownTable(player) {
  const { section } = thresholdSlider();
  return tablesOf(player.key)[section] ?? tablesOf(player.seat)[section];
}

export const hasOwn = (player) => Boolean(ownTable(player));

export function thresholdOf(player) {
  const slider = thresholdSlider();
  return ownTable(player)?.[slider.name] ?? valueOf(slider);
}

/** Gives a player a threshold of their own, by name if they have one, or with null takes it away. */
export function setOwn(player, value) {
  const { section, name } = thresholdSlider();
  const { settings } = state.draft;
  for (const [key, table] of [
    [player.seat, null],
    [player.key, value === null ? null : { [name]: value }],
  ]) {
    const own = { ...tablesOf(key), [section]: table };
    settings.players = { ...settings.players, [key]: own };
    if (!Object.values(own).some(Boolean)) delete settings.players[key];
  }
}

/** The stretch of time that the plots show. */
export function shownTimes() {
  const { start, end } = state.traces;
  const span = Math.max(Math.min(state.span, end - start), 0.1);
  const from = Math.max(Math.min(state.from, end - span), start);
  return [from, from + span];
}

export function clock(seconds) {
  const hundredths = Math.round(Math.max(seconds, 0) * 100);
  const rest = ((hundredths % 6000) / 100).toFixed(2).padStart(5, "0");
  return `${Math.floor(hundredths / 6000)}:${rest}`;
}
