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
};

/** The slider that the plots' lines stand for. */
export const thresholdSlider = () => state.setUp.sliders[0];

export const valueOf = ({ section, name }) => state.draft.settings[section][name];

function ownTables(player) {
  const { players } = state.draft.settings;
  return Object.hasOwn(players, player.key) ? players[player.key] : {};
}

export const hasOwn = (player) => Boolean(ownTables(player)[thresholdSlider().section]);

export function thresholdOf(player) {
  const slider = thresholdSlider();
  return ownTables(player)[slider.section]?.[slider.name] ?? valueOf(slider);
}

/** Gives a player a threshold of their own, or with null takes it away. */
export function setOwn(player, value) {
  const { section, name } = thresholdSlider();
  const { settings } = state.draft;
  const own = { ...ownTables(player), [section]: value === null ? null : { [name]: value } };
  settings.players = { ...settings.players, [player.key]: own };
  if (!Object.values(own).some(Boolean)) delete settings.players[player.key];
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
