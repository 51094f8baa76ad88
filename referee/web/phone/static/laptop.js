// The line to the laptop, and its clock. Times are seconds.

const KEPT_FOR = 20; // in which two clocks part by a millisecond or so
const PATIENCE = 2500; // milliseconds; the laptop would refuse the pictures as too old

export class Refusal extends Error {}

export const now = () => performance.now() / 1000;

// Each answer shows that the laptop's clock is ahead of ours by between `least` and `most`.
let bounds = [];

export async function post(path, secret, body) {
  const sent = now();
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE);
  const headers = { Authorization: `Bearer ${secret}` };
  const response = await fetch(`${path}?lang=${document.documentElement.lang}`, { method: "POST", headers, body, signal: giveUp.signal });
  const answered = now();
  const reply = await response.json();
  if (response.status === 403) throw new Refusal(reply.error);
  if (!response.ok) throw new Error(reply.error);
  if (reply.time) learn({ sent, least: reply.time - answered, most: reply.time - sent });
  return reply;
}

function learn(bound) {
  // A phone's clock stops while it sleeps, and then the older bounds are wrong.
  const agrees = (old) => old.least <= bound.most && old.most >= bound.least;
  bounds = bounds.every(agrees) ? bounds.filter((old) => old.sent > now() - KEPT_FOR) : [];
  bounds.push(bound);
}

export function forgetClock() {
  bounds = [];
}

/** How far ahead the laptop's clock is, and how far out that may be. Null until it is known. */
export function reckoning() {
  if (!bounds.length) return null;
  const least = Math.max(...bounds.map((bound) => bound.least));
  const most = Math.min(...bounds.map((bound) => bound.most));
  return { ahead: (least + most) / 2, error: Math.abs(most - least) / 2 };
}
