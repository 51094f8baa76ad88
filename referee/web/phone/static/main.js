// Pairs this phone with the laptop, and keeps its camera running.

import { h } from "./base/dom.js";
import { t } from "./base/language.js";
import { forgetClock, post, Refusal } from "./laptop.js";
import { sendPictures } from "./pictures.js";

const PING_EVERY = 700; // milliseconds
const [video, status, start, flip] = ["video", "[role=status]", "#start", "#flip"].map((selector) =>
  document.querySelector(selector),
);
let phone = JSON.parse(sessionStorage.getItem("phone")); // its key and name, kept over a reload
let facingMode = "user"; // so that whoever stands it up can see the picture
let isWanted = false;
let isAwake = false;

function say(words) {
  if (status.textContent !== words) status.textContent = words;
}

async function join() {
  const code = location.hash.slice(1);
  history.replaceState(null, "", "/");
  if (!video.requestVideoFrameCallback) return say(t("This browser is too old. Update the phone."));
  try {
    if (code && !(phone && (await isStillPaired()))) phone = await post("pair", code);
  } catch (fault) {
    return say(fault instanceof Refusal ? fault.message : t("No answer. Scan the code again."));
  }
  if (!phone) return say(t("On the laptop, press “Add a phone”, and scan the code."));
  sessionStorage.setItem("phone", JSON.stringify(phone));
  say(t("This is {name}.", phone));
  start.hidden = false;
  sendPictures(video, phone.key, onAnswer);
  while (phone) {
    await post("ping", phone.key).catch(onAnswer);
    await new Promise((wake) => setTimeout(wake, PING_EVERY));
  }
}

const isStillPaired = () => post("ping", phone.key).catch(() => false);

function onAnswer(fault) {
  if (!phone) return;
  if (fault instanceof Refusal) {
    sessionStorage.clear();
    phone = null;
    stopCamera();
    start.hidden = true;
    say(fault.message);
  } else if (fault) {
    say(t("I can't reach the laptop, and will keep trying. If Referee has stopped, close this page."));
  } else {
    say(`${t("{name} is sending.", phone)} ${isAwake ? "" : t("Turn off Auto-Lock, so that it stays awake.")}`);
  }
}

function stopCamera() {
  for (const track of video.srcObject?.getTracks() ?? []) track.stop();
  video.hidden = flip.hidden = true;
}

async function startCamera() {
  if (!phone) return;
  isWanted = true;
  stopCamera();
  try {
    const wanted = { facingMode, width: 1280, height: 720, frameRate: 30 };
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: wanted });
    video.srcObject.getVideoTracks()[0].onended = startCamera;
    video.hidden = flip.hidden = false;
    start.hidden = true;
    await video.play();
  } catch (fault) {
    start.hidden = false;
    const isDenied = fault.name === "NotAllowedError";
    return say(
      isDenied
        ? t("The camera was refused. Allow it in this page's settings, and start again.")
        : t("The camera would not start. Close other apps that use it, and start again."),
    );
  }
  isAwake = Boolean(await navigator.wakeLock?.request("screen").catch(() => null));
}

document.title = document.querySelector("h1").textContent = t("Be a camera for Referee");
video.ariaLabel = t("What this phone sees");
start.textContent = t("Start the camera");
flip.textContent = t("Use the other lens");
document.querySelector("section").append(
  h(
    "p",
    h("strong", t("Why the warning?")),
    " ",
    t("A phone lends its camera only to a secure page. Referee made its own certificate for tonight, and no company has vouched for it."),
  ),
  h("p", t("The picture goes over your Wi-Fi to the laptop, and nowhere else. No sound is sent.")),
  h("p", t("Stand the phone on its side, about level with your chins, and leave this page open.")),
);
start.onclick = startCamera;
flip.onclick = () => {
  facingMode = facingMode === "user" ? "environment" : "user";
  startCamera();
};
document.addEventListener("visibilitychange", () => {
  forgetClock();
  if (isWanted && !document.hidden) startCamera();
});
window.addEventListener("hashchange", () => location.reload());
join();
