// A double-click on a page opens the source of what is there, in a box over it.

import { $, button, el, figures, isFlat, on, state } from "/preview/viewer.js";
import { ask, refused } from "./act.js";
import { emphasise } from "./emphasis.js";
import { openSource } from "./source.js";
import { discard, MARKS, save, takeKeys } from "./typing.js";
import { drop, keep, openers, showing } from "./unsaved.js";
import { nameOf, sentence } from "./wording.js";

const MARGIN = 12; // pixels kept clear round the box
const WRAPPED = 110; // characters: a longer line was not broken by hand

let piece = null;
let opened = ""; // its text before any typing
let saving = null;
let clicks = 0;

const area = el("textarea", { spellcheck: true, oninput: typed });
const name = el("h3");
const place = el("code", { className: "muted" });
const note = el("p", { className: "muted" }, "The word that you clicked is not typed here. Hexpress works it out, or it is part of a picture.");
const marks = MARKS.map(({ label, mark, key }) => {
  return button(label, () => emphasise(area, mark), { icon: label.toLowerCase(), bare: true, key });
});
const box = el(
  "section",
  { id: "in-place", className: "card", hidden: true },
  el("div", { className: "heading" }, name, place),
  area,
  note,
  el(
    "div",
    { className: "row" },
    ...marks,
    button("Whole file", widen, { kind: "quiet", icon: "source" }),
    button("Cancel", cancel, { key: "Escape" }),
    button("Save", finish, { kind: "primary", key: "Ctrl+S" }),
  ),
);

function typed() {
  piece.text = area.value;
  piece.caret = area.selectionEnd; // to type on from, if the window is reloaded
  if (piece.text === opened) drop(piece);
  else keep(piece);
  arrange();
}

function open(next, original = null) {
  [piece, opened] = [next, original];
  showing("box", piece);
  name.textContent = piece.span.name;
  place.textContent = `${nameOf(piece.file)}:${piece.line}`;
  box.ariaLabel = area.ariaLabel = `${sentence(`${piece.span.name} in`)} ${nameOf(piece.file)}`;
  // A table, or text that its author broke into lines, is shown with its lines whole.
  const lengths = piece.text.split("\n").map((line) => line.length);
  const longest = lengths.reduce((one, other) => Math.max(one, other));
  const isTable = piece.span.name === "table";
  box.classList.toggle("tabular", isTable);
  box.style.setProperty("--letters", isTable || (lengths.length > 1 && longest <= WRAPPED) ? longest : 0);
  [box.hidden, note.hidden] = [false, piece.is_found];
  area.value = piece.text;
  // The server counts characters, and a text box their UTF-16 halves.
  const [start, stop] = piece.word.map((at) => piece.caret ?? [...piece.text].slice(0, at).join("").length);
  arrange();
  area.setSelectionRange(start, start);
  area.focus({ preventScroll: true }); // which scrolls a long text to its caret
  area.setSelectionRange(start, original === null ? start : stop);
}

// The box lies over the line that was clicked, and stays in the window when that scrolls away.
function arrange() {
  if (!piece) return;
  const { scrollTop } = area;
  area.style.height = 0;
  area.style.height = `${area.scrollHeight + area.offsetHeight - area.clientHeight}px`;
  area.scrollTop = scrollTop;
  const stage = $("stage").getBoundingClientRect();
  const paper = !isFlat() && state.outline && figures[piece.page]?.querySelector(".paper").getBoundingClientRect();
  const point = (axis) => (piece.corner[axis] * paper.width) / state.outline.width;
  const down = area.offsetTop + (area.offsetHeight * piece.word[0]) / (piece.span.stop - piece.span.start + 1);
  const left = paper ? paper.left - stage.left + point(0) - 2 * MARGIN : (stage.width - box.offsetWidth) / 2;
  const top = paper ? paper.top - stage.top + point(1) - (piece.rise ??= down) : stage.height / 4;
  const within = (at, room) => `${Math.max(MARGIN, Math.min(at, room - MARGIN))}px`;
  box.style.left = within(left, stage.width - box.offsetWidth);
  box.style.top = within(top, stage.height - box.offsetHeight);
}

function close() {
  if (box.contains(document.activeElement)) $("viewport").focus({ preventScroll: true });
  [piece, box.hidden] = [null, true];
  showing("box", null);
}

function cancel() {
  if (saving) return;
  if (piece.text !== opened) discard(piece);
  close();
}

// Saves and closes. Resolves with whether the box is closed.
function finish() {
  if (!piece || piece.text === opened) {
    close();
    return Promise.resolve(true);
  }
  area.readOnly = true;
  saving ??= save(piece).then((isSettled) => {
    [saving, area.readOnly] = [null, false];
    if (isSettled) close();
    else area.focus();
    return isSettled;
  });
  return saving;
}

async function widen() {
  const { file, line } = piece;
  if (await finish()) openSource(file, line);
}

async function openAt({ page, index, x, y }) {
  const click = ++clicks;
  if (!(await finish())) return;
  const found = await ask("/edit/span", {}, { key: page.key, x, y }).catch(refused);
  if (found && click === clicks && !piece) open({ ...found.opened, corner: found.corner, page: index }, found.opened.text);
}

// A listener that takes its event only while the box is open.
const whileOpen = (action) => () => {
  if (!piece) return false;
  action();
  return true;
};

$("stage").append(box);
new ResizeObserver(arrange).observe($("stage"));
openers.span = async (kept) => (await finish()) && open(kept);
on("dblclick", (spot) => void openAt(spot));
on("click", whileOpen(finish)); // as in Word, a click elsewhere keeps the typing
for (const event of ["moved", "pages", "flatplan"]) on(event, () => void arrange());

on("escape", whileOpen(cancel));
takeKeys(box, { area, save: finish, leave: cancel });
area.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || piece.span.route === null) return;
  event.preventDefault(); // a value of one line has no second
  finish();
});
