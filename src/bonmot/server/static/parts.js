// Pieces that the cards of several views share.

import { el, iconButton } from "./dom.js";
import { starButton } from "./stars.js";
import { toast } from "./states.js";

// A sound that a word shares in several ways is shown as the first of these.
const DEVICES = ["rhyme", "alliteration", "repetition", "assonance"];

export const pieces = (text) => text.split(/([\p{L}\p{N}]+(?:['’][\p{L}]+)*)/u);
const folded = (word) => word.toLowerCase().replace("’", "'").normalize("NFD").replace(/\p{M}/gu, "");

export function characters(text, limit) {
  const count = [...text].length;
  if (!limit) return el("span.count", `${count} characters`);
  const over = count - limit;
  return el(
    over > 0 ? "span.count.over" : "span.count",
    { title: "Characters, against the limit" },
    el("span.gauge", el("i", { style: { width: `${Math.min(100, (100 * count) / limit)}%` } })),
    `${count} / ${limit}${over > 0 ? `, ${over} over` : ""}`,
  );
}

export const rating = (score) =>
  el("span.rating", { title: "The critic's rating, from 1 to 5" }, el("b", score.toFixed(1)), " / 5");

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied");
  } catch {
    toast("This browser does not allow copying here. Select the line instead.");
  }
}

export const keepers = (line) =>
  el("span.keepers", iconButton("copy", "Copy", () => copy(line.text)), starButton(line));

export const withSounds = (text, sounds = {}) =>
  pieces(text).map((piece) => {
    const device = DEVICES.find((name) => sounds[name]?.includes(folded(piece)));
    return device ? el(`mark.${device}`, piece) : piece;
  });

export const soundKey = (sounds = {}) =>
  DEVICES.filter((name) => sounds[name]).map((name) =>
    el("span.sound", el(`mark.${name}`, name), ` ${sounds[name].join(", ")}`),
  );

export const fact = (name, ...value) => [el("dt", name), el("dd", value)];

export const swap = (change) =>
  change?.new && el("span.swap", change.old ? [el("del", change.old), " → "] : "+ ", el("ins", change.new));
