// Names are always shown whole. In a tight place one is set smaller, or on two lines.

import { h } from "./base/dom.js";

const ONE_LINE = 7; // ems; a longer name is broken between its words
const RIGHT_TO_LEFT = /[\p{Script=Hebrew}\p{Script=Arabic}\p{Script=Syriac}\p{Script=Thaana}]/u;
const ruler = document.createElement("canvas").getContext("2d");

export const isRightToLeft = (text) => RIGHT_TO_LEFT.test(text);

/** For use in a sentence, whose other words it must not reorder. */
export const inSentence = (text) => (isRightToLeft(text) ? `\u2068${text}\u2069` : text);

function ems(text) {
  ruler.font = `800 100px ${getComputedStyle(document.documentElement).fontFamily}`;
  return Math.ceil(ruler.measureText(text).width * 1.03) / 100;
}

/** The one or two lines that make the narrowest block, and its width. */
export function laidOut(name, oneLine = ONE_LINE) {
  const breaks = ems(name) > oneLine ? [...name.matchAll(/[ -](?=.)/g)] : [];
  const ways = [[name], ...breaks.map(({ index }) => [name.slice(0, index + 1), name.slice(index + 1)])];
  const measured = ways.map((lines) => ({ lines, ems: Math.max(...lines.map(ems)) }));
  return measured.reduce((best, way) => (way.ems < best.ems ? way : best));
}

export const linesOf = ({ lines }) => lines.map((line) => h("span.line", line));

/** It takes the width that it is given. */
export function fitted(who, oneLine) {
  const layout = laidOut(who.name, oneLine);
  const vars = { ems: layout.ems, lines: layout.lines.length };
  return h("span.name.fitted", { dir: "auto", vars }, linesOf(layout));
}

/** It takes the width that it needs. */
export const nameOf = (who) => h("bdi.name", who.name);
