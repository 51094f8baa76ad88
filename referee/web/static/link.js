// The page's line to its server.

import { t } from "./language.js";

const inOurLanguage = (url) => `${url}?lang=${document.documentElement.lang}`;

/**
 * Calls `onState` with each new state, and with null while the server is away.
 * A browser allows only six connections to a server, so a hidden tab hangs up unless `isNeeded()`.
 */
export function follow(url, onState, isNeeded = () => false) {
  let source = null;
  function connectOrHangUp() {
    if (document.hidden && !isNeeded()) {
      source?.close();
      source = null;
    } else if (!source) {
      source = new EventSource(inOurLanguage(url));
      source.onmessage = (event) => onState(JSON.parse(event.data));
      source.onerror = () => onState(null);
    }
  }
  document.addEventListener("visibilitychange", connectOrHangUp);
  window.addEventListener("storage", connectOrHangUp);
  connectOrHangUp();
}

/** Gets JSON or another `form`, and posts any body. A refusal is thrown, in the server's words. */
export async function ask(url, body, form = "json") {
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  let response, reply;
  try {
    response = await fetch(inOurLanguage(url), body ? { ...post, body: JSON.stringify(body) } : {});
    reply = await response[response.ok ? form : "json"]();
  } catch {
    throw new Error(t("Referee did not answer. Check that it is still running."));
  }
  if (!response.ok) throw new Error(reply.error);
  return reply;
}
