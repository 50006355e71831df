// Finds text on every page, as it reads and not as it is set: through hyphens at the ends of lines,
// ligatures, accents, curly quotes and capitals.

import { button } from "./controls.js";
import { $, el } from "./dom.js";
import { on } from "./events.js";
import { addKey } from "./keys.js";
import * as pages from "./pages.js";
import { near } from "./pictures.js";
import { SOFT_HYPHEN, wordsOf } from "./words.js";

const PLAIN = { "'": "‘’‚ʼ′‹›", '"': "“”„«»", "-": "‐‑‒–—−", o: "ø", l: "ł", d: "đ", ss: "ß", ae: "æ", oe: "œ" };
const FOLDED = new Map(Object.entries(PLAIN).flatMap(([plain, signs]) => [...signs].map((sign) => [sign, plain])));

const indexed = new WeakMap(); // by a page's words: their folded text, and where each one starts in it
const marked = new Map(); // by figure: the marks that are drawn on it
let matches = []; // each `{index, areas}`
let at = -1;
let searches = 0;
let isStale = false; // the pages have changed since the search
let searching = Promise.resolve();

const input = el("input", { id: "find-text", placeholder: "Find in the pages", ariaLabel: "Find", spellcheck: false });
const tally = el("output", { id: "find-count", className: "muted", ariaLive: "polite" });
const steps = [
  button("Previous match", () => step(-1), { icon: "up", bare: true, key: "Shift+Enter" }),
  button("Next match", () => step(1), { icon: "down", bare: true, key: "Enter" }),
];
const closer = button("Close", closeFind, { icon: "close", bare: true, key: "Escape" });
const bar = el("div", { id: "find", className: "card", role: "search", hidden: true }, input, tally, ...steps, closer);
export const findButton = button("Find", openFind, { icon: "find", key: "Ctrl+F" });

function fold(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(/[\p{M}\u200b-\u200d\u2060]/gu, "");
  return bare.replace(/[^\0-\x7f]/g, (sign) => FOLDED.get(sign) ?? sign);
}

function patternOf(query) {
  const signs = [...fold(query).replaceAll(SOFT_HYPHEN, "").trim().replace(/\s+/g, " ").replace(/-{2,3}/g, "-")];
  const special = { " ": "\\s+", "-": `[-${SOFT_HYPHEN}]\\s?` };
  const parts = signs.map((sign) => special[sign] ?? `\\u{${sign.codePointAt(0).toString(16)}}`);
  return parts.length ? new RegExp(parts.join(`${SOFT_HYPHEN}?`), "gu") : null;
}

function indexOf(words) {
  if (!indexed.has(words)) {
    let text = "";
    const starts = [0];
    for (const word of words) {
      text += fold(word.text) + word.after;
      starts.push(text.length);
    }
    indexed.set(words, { text, starts });
  }
  return indexed.get(words);
}

function* matchesIn(words, pattern) {
  const { text, starts } = indexOf(words);
  let first = 0;
  for (const { 0: found, index: start } of text.matchAll(pattern)) {
    const [end, areas] = [start + found.length, []];
    while (starts[first + 1] <= start) first += 1;
    for (let n = first; starts[n] < end; n += 1) {
      // A word's area takes in the space after it, which is narrower than most letters.
      const letters = starts[n + 1] - starts[n] - words[n].after.length;
      const whole = letters + (words[n].after === " " ? 0.5 : 0);
      const share = (offset) => Math.min(Math.max(offset - starts[n], 0) / whole, 1);
      areas.push(partOf(words[n], share(start), share(end)));
    }
    yield areas;
  }
}

// The stretch of a word between two shares of its length.
function partOf({ area, turns }, from, to) {
  const [part, axis] = [[...area], turns % 2];
  part[axis] += area[axis + 2] * (turns === 1 || turns === 2 ? 1 - to : from);
  part[axis + 2] *= to - from;
  return part;
}

// A new query goes to its first match from the page being read. A new build leaves the window be.
async function search(moves) {
  const [mine, pattern, from] = [++searches, patternOf(input.value), pages.current()];
  const found = [];
  isStale = false;
  for (const [index, { key }] of pattern ? pages.outline.pages.entries() : []) {
    const slow = setTimeout(() => mine === searches && (tally.textContent = "Looking…"), 100);
    const words = await wordsOf(key);
    clearTimeout(slow);
    if (mine !== searches) return;
    for (const areas of matchesIn(words, pattern)) found.push({ index, areas });
  }
  const onward = Math.max(found.findIndex(({ index }) => index >= from), 0);
  at = !moves && found[at] && found[at].index === matches[at]?.index ? at : onward;
  matches = found;
  show(moves);
}

async function step(by) {
  await searching;
  if (!matches.length) return;
  at = (at + by + matches.length) % matches.length;
  show(true);
}

function show(moves) {
  const none = input.value.trim() ? "No matches" : "";
  tally.textContent = matches.length ? `${at + 1} of ${matches.length.toLocaleString("en")}` : none;
  bar.classList.toggle("fruitless", tally.textContent === "No matches");
  steps.forEach((control) => (control.disabled = !matches.length));
  unmark();
  if (moves && matches.length) pages.reveal(matches[at].index, matches[at].areas[0]);
  mark();
}

// Only pages near the window are marked: one letter has tens of thousands of matches.
function mark() {
  if (bar.hidden || isStale) return;
  for (const figure of near(0).filter((each) => !marked.has(each))) {
    const own = matches.filter(({ index }) => pages.figures[index] === figure);
    const marks = own.flatMap((match) => {
      const className = match === matches[at] ? "mark match current" : "mark match";
      return match.areas.map((area) => pages.overlay(match.index, area, el("div", { className })));
    });
    marked.set(figure, marks);
  }
}

function unmark() {
  for (const marks of marked.values()) marks.forEach((each) => each.remove());
  marked.clear();
}

function openFind() {
  const wasHidden = bar.hidden;
  bar.hidden = false;
  input.focus();
  input.select();
  if (wasHidden) searching = search(true);
}

export function closeFind() {
  if (bar.hidden) return false;
  if (bar.contains(document.activeElement)) pages.viewport.focus();
  bar.hidden = true;
  searches += 1;
  unmark();
  return true;
}

input.addEventListener("input", () => (searching = search(true)));
input.addEventListener("keydown", (event) => {
  if (event.key === "Enter") step(event.shiftKey ? -1 : 1);
  else if (event.key === "Escape") closeFind();
  else return;
  event.preventDefault();
});
$("stage").append(bar);
on("moved", mark);
on("outline", () => {
  isStale = true;
  searches += 1;
  unmark();
});
on("painted", () => {
  if (isStale && !bar.hidden) searching = search(false);
});

// In a text box of the editor's, Ctrl+F is left to the browser, which can find text there.
const when = () => pages.outline && !document.activeElement.matches("textarea");
const again = ({ shiftKey }) => (bar.hidden ? openFind() : step(shiftKey ? -1 : 1));
addKey("Ctrl+F", "Find", openFind, { group: "Text", typing: true, when });
addKey(["F3", "Shift+F3"], "Next or previous match", again, { group: "Text", typing: true, when });
