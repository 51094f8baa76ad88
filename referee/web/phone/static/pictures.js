// Takes dated JPEGs from the camera, and sends them in short batches.

import { now, post, reckoning } from "./laptop.js";

const QUALITY = 0.7;
const LONGEST_SIDE = 1280; // pixels
const CLOSEST = 1 / 45; // seconds between pictures
const BATCH_SECONDS = 0.12;
const MOST_IN_FLIGHT = 3; // batches; on slow Wi-Fi, pictures are left out rather than sent late

export function sendPictures(video, key, onAnswer) {
  const canvas = document.createElement("canvas");
  let batch = [];
  let takenAt = -Infinity;
  let sentUpTo = 0;
  let inFlight = 0;

  function take(_, { captureTime, presentationTime }) {
    video.requestVideoFrameCallback(take);
    const time = (captureTime ?? presentationTime) / 1000;
    if (time - takenAt < CLOSEST || inFlight >= MOST_IN_FLIGHT || !reckoning()) return;
    takenAt = time;
    const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
    const size = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    canvas.getContext("2d").drawImage(video, 0, 0, ...size);
    // Not toBlob, which waits for the browser to be idle, and that may take seconds.
    batch.push({ time, jpeg: bytesOf(canvas.toDataURL("image/jpeg", QUALITY)) });
    if (now() - batch[0].time >= BATCH_SECONDS) send(batch.splice(0));
  }

  async function send(taken) {
    const { ahead, error } = reckoning();
    const pictures = taken.map(({ time, jpeg }) => [time + ahead, jpeg.length]);
    const heading = JSON.stringify({ after: sentUpTo, error, pictures });
    sentUpTo = pictures.at(-1)[0];
    inFlight += 1;
    try {
      await post("pictures", key, new Blob([heading, "\n", ...taken.map(({ jpeg }) => jpeg)]));
      onAnswer(null);
    } catch (fault) {
      onAnswer(fault);
    }
    inFlight -= 1;
  }

  document.addEventListener("visibilitychange", () => (batch = []));
  video.requestVideoFrameCallback(take);
}

function bytesOf(dataUrl) {
  const text = atob(dataUrl.slice(dataUrl.indexOf(",") + 1));
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}
