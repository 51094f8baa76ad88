// The frame being looked at, with each player's landmarks.

import { state } from "./state.js";

// Each finger's joints from the wrist, in MediaPipe's numbering.
const FINGERS = [1, 5, 9, 13, 17].map((first) => [0, first, first + 1, first + 2, first + 3]);

const CLOSE_UP = 0.42; // of the picture's shorter side
const CLOSE_UP_SPAN = 2.2; // face heights

let drawn = {};

export function renderPicture(canvas) {
  const { picture, judged, seat } = state;
  if (!picture || (picture === drawn.picture && seat === drawn.seat)) return;
  drawn = { picture, seat };
  canvas.width = picture.image.width;
  canvas.height = picture.image.height;
  canvas.dataset.time = picture.time;
  const pen = canvas.getContext("2d");
  const [width, height] = picture.size;
  const unit = Math.max(width, (height * 16) / 9) / 500; // about one pixel on the screen
  pen.scale(canvas.width / width, canvas.height / height);
  drawScene(pen, picture, unit);
  for (const player of judged.players) {
    if (picture.faces[player.person]) drawSeat(pen, picture.faces[player.person], player.seat, unit);
  }
  const face = picture.faces[judged.players.find((player) => player.seat === seat)?.person];
  if (face) drawCloseUp(pen, picture, face, unit);
}

/** The chosen player again, in the far corner, where there is usually only table. */
function drawCloseUp(pen, picture, face, unit) {
  const [width, height] = picture.size;
  const [xs, ys] = [0, 1].map((axis) => face.map((point) => point[axis]));
  const middle = (values) => (Math.min(...values) + Math.max(...values)) / 2;
  const side = CLOSE_UP * Math.min(width, height);
  const zoom = side / (CLOSE_UP_SPAN * (Math.max(...ys) - Math.min(...ys)));
  if (zoom <= 1) return;
  const left = middle(xs) < width / 2 ? width - side : 0;
  pen.beginPath();
  pen.rect(left, height - side, side, side);
  pen.strokeStyle = "#ff8ab2";
  pen.lineWidth = 4 * unit;
  pen.stroke();
  pen.clip();
  pen.translate(left + side / 2, height - side / 2);
  pen.scale(zoom, zoom);
  pen.translate(-middle(xs), -middle(ys));
  drawScene(pen, picture, (1.4 * unit) / zoom);
}

function drawScene(pen, picture, unit) {
  pen.drawImage(picture.image, 0, 0, ...picture.size);
  for (const hand of picture.hands) drawHand(pen, hand, unit);
  pen.fillStyle = "#6fe3b4";
  for (const [x, y] of picture.faces.filter(Boolean).flat()) {
    pen.fillRect(x - unit / 2, y - unit / 2, unit, unit);
  }
}

function drawHand(pen, joints, unit) {
  pen.strokeStyle = "#ffd23f";
  pen.lineWidth = unit;
  pen.beginPath();
  for (const finger of FINGERS) {
    pen.moveTo(...joints[0]);
    for (const joint of finger) pen.lineTo(...joints[joint]);
  }
  pen.stroke();
}

function drawSeat(pen, points, seat, unit) {
  const [x, brow] = points.reduce((top, point) => (point[1] < top[1] ? point : top));
  const y = Math.max(brow - 20 * unit, 9 * unit);
  pen.fillStyle = "#2a1242";
  pen.beginPath();
  pen.arc(x, y, 9 * unit, 0, 2 * Math.PI);
  pen.fill();
  pen.fillStyle = "#fff8ec";
  pen.font = `bold ${11 * unit}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillText(seat, x, y + unit / 2);
}
