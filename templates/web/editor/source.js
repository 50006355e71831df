// The pane that holds a whole source file. It needs no pages, so it serves when the build fails.

import { addKey, addTool, button, current, el, errorsFirst, MOST_LISTED, on, originAt, pane, state } from "/preview/viewer.js";
import { ask, events, refused } from "./act.js";
import { numberedBox } from "./numbered.js";
import { discard, save, takeKeys } from "./typing.js";
import { drop, keep, openers, showing, wholeOf } from "./unsaved.js";
import { nameOf } from "./wording.js";

let piece = null;
let loads = 0;

const isChanged = () => Boolean(piece) && piece.text !== piece.base;
const text = numberedBox({ id: "source-text", oninput: typed });
const files = el("select", { ariaLabel: "File", onchange: () => openSource(files.value) });
const standing = el("span", { className: "muted", role: "status" });
const revert = button("Discard", giveUp, { kind: "quiet" });
const saver = button("Save", finish, { kind: "primary", key: "Ctrl+S" });
const problems = el("ol", { className: "source-problems", ariaLabel: "Problems" });
const toggle = button("Source", () => (side.isOpen ? side.close() : openHere()), { icon: "source", key: "E" });
const side = pane(
  { title: "Source", wide: true, onClose: () => show(null) },
  el("div", { className: "row" }, files, standing, revert, saver),
  text.element,
  problems,
);

function typed() {
  piece.text = text.area.value;
  if (isChanged()) keep(piece);
  else drop(piece);
  text.mark("sought", []);
  showStanding();
}

function showStanding() {
  standing.textContent = isChanged() ? "Not saved" : "Saved";
  revert.hidden = saver.disabled = !isChanged();
}

function show(next) {
  piece = next;
  showing("pane", piece);
  toggle.ariaPressed = Boolean(piece);
  document.body.classList.toggle("sourcing", Boolean(piece));
  if (!piece) return;
  side.open();
  text.area.ariaLabel = piece.file;
  text.area.spellcheck = /\.(md|markdown)$/i.test(piece.file);
  if (text.area.value !== piece.text) text.setText(piece.text);
  showStanding();
  showProblems();
}

async function listFiles() {
  const all = await ask("/edit/files").catch(() => []);
  if (!piece) return;
  const folders = Map.groupBy(new Set([...all, piece.file]), (file) => file.slice(0, file.lastIndexOf("/") + 1));
  const option = (file) => el("option", { value: file }, nameOf(file));
  const groups = [...folders].map(([label, own]) => el("optgroup", { label: label || "The magazine" }, ...own.map(option)));
  files.replaceChildren(...groups);
  files.value = piece.file;
}

export async function openSource(file, line = 1) {
  const load = ++loads;
  const next = wholeOf(file) ?? (await ask("/edit/source", { file }).catch(refused));
  if (load !== loads) return;
  if (!next) return void (files.value = piece?.file);
  show(next);
  text.goToLine(line);
  await listFiles();
}

// Opens the text of the page in view, or else of the first problem.
async function openHere() {
  const page = state.outline?.pages[current()];
  for (const [left, top, width, height] of page?.frames ?? []) {
    const origin = await originAt({ page, x: left + width / 2, y: top + Math.min(height, 12) / 2 });
    if (origin && /\.(md|markdown)$/i.test(origin.file)) return openSource(origin.file, origin.line);
  }
  const all = (await ask("/edit/files").catch(refused)) ?? [];
  const place = state.problems.map(({ found }) => found.place).find(({ file }) => all.includes(file));
  if (all.length) openSource(place?.file ?? all[0], place?.line);
}

// Follows the file as others change it, unless there is typing to lose.
async function refresh() {
  const [was, load] = [piece, loads];
  if (!was || isChanged()) return;
  const next = await ask("/edit/source", { file: was.file }).catch(() => null);
  if (next && load === loads && piece === was && !isChanged() && next.digest !== was.digest) show(next);
}

async function finish() {
  const was = piece;
  if (!isChanged() || text.area.readOnly) return;
  text.area.readOnly = true;
  if ((await save(was)) && piece === was) await reread();
  text.area.readOnly = false;
}

async function giveUp() {
  discard(piece);
  await reread();
  text.area.focus({ preventScroll: true });
}

async function reread() {
  const was = piece;
  const next = await ask("/edit/source", { file: was.file }).catch(refused);
  if (piece === was) next ? show(next) : side.close();
}

function showProblems() {
  const all = errorsFirst(state.problems).map(({ found }) => found);
  const items = all.slice(0, MOST_LISTED).map((found) => {
    const { file, line } = found.place;
    const words = [el("code", { className: "place" }, `${nameOf(file)}:${line}`), el("b", {}, found.message)];
    const hint = el("span", { className: "muted" }, found.hint);
    return el("li", { className: found.severity }, el("button", { onclick: () => openSource(file, line) }, ...words, hint));
  });
  problems.replaceChildren(...items);
  for (const kind of ["warning", "error"]) {
    const own = all.filter(({ severity, place }) => severity === kind && place.file === piece.file);
    text.mark(kind, own.map(({ place }) => place.line));
  }
}

side.element.id = "source";
addTool(toggle, "edit");
openers.file = (kept) => {
  show(kept);
  text.goToLine(1);
  listFiles();
};
on("problems", () => void (piece && showProblems()));
on("state", ({ editor }) => {
  toggle.hidden = editor.empty;
  refresh();
});
on("problem", ({ found: { place }, item }) => {
  const open = () => openSource(place.file, place.line);
  item.classList.add("leads");
  item.append(button(`Go to line ${place.line}`, null, { icon: "source" }));
  item.addEventListener("click", () => getSelection().isCollapsed && open());
});
events.addEventListener("written", refresh);
addEventListener("focus", refresh);

addKey("E", "Open the source of this page", openHere, { when: () => !toggle.hidden });
takeKeys(side.element, { area: text.area, save: finish, leave: () => side.close() });
