// Selecting a picture, map, chart or table on its page, and the pane that sizes and places it.

import { ask, refused } from "./act.js";
import { arrangement, AUTOMATIC, carryOut, controlsFor, dropReport, folio, group, named, onArranged, refill } from "./arranging.js";
import { startCropping, stopCropping } from "./cropping.js";
import { chooseFiles, onDrop, upload } from "./uploads.js";
import { nameOf, sentence } from "./wording.js";
import * as viewer from "/preview/viewer.js";

const { button, el, on } = viewer;
const SHAPES = ["1:1", "5:4", "4:3", "3:2", "16:9", "2:1", "4:5", "3:4", "2:3"];
const PICTURE = "application/x-hexpress-picture";
const NOTES = {
  member: "Its gallery chooses its size and place.",
  boxed: "It goes wherever its box does.",
  art: "It opens the story, and is cropped to the opener's shape about its focus.",
  design: "This is a designer's opener, which is printed as it is.",
  cover: "It fills the cover, and is cropped to the page about its focus.",
};

const form = {
  pane: viewer.pane({ title: "Picture", onClose: () => select(null) }),
  show: () => selected && showPane(selected),
};
let selected = null; // one of arrangement.placed
let typed = null; // its keys, as they are in the files now
let replacing = false;
let outlines = new Map(); // by each of arrangement.placed: its elements on the pages

const isFloat = ({ subject }) => subject.role === "float";
const isInText = ({ subject }) => ["picture", "boxed", "member"].includes(subject.role);
const isMovable = ({ subject, leads }) => subject.role === "picture" && !leads && !subject.home;

onArranged(() => {
  for (const elements of outlines.values()) elements.forEach((element) => element.remove());
  const onPages = arrangement.placed.filter(({ areas }) => areas.every(([index]) => viewer.figures[index]));
  outlines = new Map(onPages.map((placed) => [placed, placed.areas.map((area) => outline(placed, ...area))]));
  return select(selected && again(selected));
});

// The same thing in a new build: by what it shows if that is still there, or else by its place.
function again({ subject: was }) {
  const own = [...outlines.keys()].filter(({ subject }) => subject.file === was.file && (subject.index < 0) === (was.index < 0));
  const alike = own.filter(({ subject }) => subject.shows === was.shows);
  const inPlace = ({ subject }) => subject.index === was.index;
  return alike.find(inPlace) ?? own.find((each) => inPlace(each) && replacing) ?? alike[0] ?? own.find(inPlace) ?? null;
}

// Until it is selected, a picture's outline lets presses through, so that the page can still be dragged.
function outline(placed, index, area) {
  const choose = () => open(placed);
  const label = isFloat(placed) ? "Size and place" : "Arrange";
  const tag = button(label, choose, { ariaLabel: `${label}: ${placed.title}`, tabIndex: -1 });
  const ondragstart = ({ dataTransfer }) => dataTransfer.setData(PICTURE, placed.title);
  return viewer.overlay(index, area, el("div", { className: "arrangeable", draggable: isMovable(placed), ondragstart }, tag));
}

// The focus goes to the pane's head, from where Tab reaches the controls and I still works.
async function open(placed) {
  form.pane.open();
  await select(placed);
  if (placed === selected) form.pane.body.querySelector(".arranged")?.focus();
}

function placedAt(spot, among = [...outlines.keys()]) {
  const holds = ([index, area]) => index === spot.index && viewer.isWithin(spot, area);
  const size = ({ areas: [[, [, , width, height]]] }) => width * height;
  return among.filter(({ areas }) => areas.some(holds)).sort((one, other) => size(one) - size(other));
}

function select(placed) {
  const isOther = !placed || !selected || placed !== again(selected);
  if (isOther) {
    stopCropping();
    dropReport(form);
  }
  selected = placed;
  mark("selected", [placed]);
  if (!placed) return form.pane.close();
  return showPane(placed);
}

function mark(name, chosen) {
  for (const [placed, elements] of outlines) {
    elements.forEach((element) => element.classList.toggle(name, chosen.includes(placed)));
  }
}

async function showPane(placed) {
  const found = await ask("/edit/picture-settings", { subject: JSON.stringify(placed.subject) }).catch((why) => why);
  if (placed !== selected) return;
  form.pane.title = isFloat(placed) ? "Size and place" : "Picture";
  if (found instanceof Error) return refill(form, el("p", { className: "muted" }, sentence(found.message), ". ", found.hint));
  typed = found;
  refill(form, about(placed), ...controls(placed));
}

function about({ title, source, ppi, areas, leads, subject }) {
  const facts = [nameOf(source), `page ${folio(areas[0][0])}`, ppi && `${ppi} pixels to the inch`];
  const note = leads
    ? "Hexpress chose it to open the story. Any setting here puts it back among the text."
    : source && NOTES[subject.role];
  const isSoft = ppi && ppi < arrangement.leastPpi;
  return el(
    "div",
    { className: "arranged", tabIndex: -1 },
    el("b", { title }, title),
    el("p", { className: "muted" }, facts.filter(Boolean).join(" · ")),
    isSoft && el("p", { className: "soft" }, `Print needs ${arrangement.leastPpi}, so it will look soft.`),
    note && el("p", { className: "muted" }, note),
  );
}

function controls(placed) {
  const { settings, keys } = typed;
  const has = (key) => keys.includes(key) && (placed.source || isFloat(placed));
  const { list, buttons, text, tick } = controlsFor(settings, set);
  const columns = Array.from({ length: placed.columns - 1 }, (_, n) => [`${n + 1}`, viewer.count(n + 1, "column")]);
  const spans = [["full-page", "A whole page"]];
  if (placed.subject.role !== "art") spans.unshift(...columns, ["full-width", "The full width"]);
  if (!isFloat(placed) || placed.subject.shows.startsWith("map[")) spans.push(["spread", "Across two pages"]);
  const span = settings.span === `${placed.columns}` ? "full-width" : settings.span;
  const depth = settings.height ?? (settings.lines && `${settings.lines} lines`);
  const shapes = [["", "Uncropped"], ...SHAPES.map((shape) => [shape, shape])];
  if (typed.crop?.length === 4) shapes.push([settings.crop, "As you cropped it"]);
  const gallery = placed.subject.role === "member" && galleryOf(placed);
  const choose = async () => replace(await chooseFiles());
  return [
    group("span", has("span") && list("span", "Size", [AUTOMATIC, ...spans], span ?? "")),
    group("width depth", has("width") && text("width", "Width (60%, 30mm)"), has("height") && text("depth", "Depth (14 lines, 6cm)", depth ?? "")),
    group("at", has("at") && buttons("at", "Place", [AUTOMATIC, ["top", "Top"], ["bottom", "Foot"], ["here", "Here"]])),
    group("page column", has("page") && text("page", "On page"), has("column") && text("column", "From column")),
    group("wrap", has("wrap") && buttons("wrap", "Run the text round it", [["", "No"], ["left", "Picture left"], ["right", "Picture right"]])),
    group("contour", has("contour") && settings.wrap && tick("contour", "Follow a cut-out's outline")),
    group("bleed fixed", has("bleed") && tick("bleed", "Bleed off the edge"), has("fixed") && tick("fixed", "Never resize")),
    group("crop focus", has("crop") && list("crop", "Shape", shapes), has("crop") && named("framing", button("Crop and focus", crop))),
    group(
      "file",
      !isFloat(placed) && named("file", button("Replace…", choose, { icon: "picture" })),
      isInText(placed) && button("Take out", takeOut, { kind: "danger", key: "Delete" }),
    ),
    !isFloat(placed) && el("p", { className: "muted" }, `${isMovable(placed) ? "Drag it to move it. " : ""}Drop another on it to replace it.`),
    gallery && button("Size and place its gallery", () => open(gallery)),
  ];
}

const galleryOf = ({ areas: [[index, [x, y]]] }) => placedAt({ index, x: x + 2, y: y + 2 }).find(isFloat);

// A picture that waits for a page which its story never reaches holds back all those after it.
function isOutOfReach(page) {
  const pages = arrangement.entries.find(({ name }) => name === selected.subject.file)?.pages ?? [];
  const number = (typed) => Number(typed.replace(/^I-/i, ""));
  if (!pages.length || !pages.every((index) => Math.abs(number(folio(index)) - number(page)) > 1)) return false;
  const hint = `Its story is on ${pages.map(folio).join(", ")}. Choose one of those, or move the story first.`;
  refused({ message: `this cannot be on page ${page}`, hint });
  return true;
}

function set(key, value) {
  if (key === "page" && value && isOutOfReach(value)) return form.show();
  if (key === "width" && /^[\d.,]+$/.test(value)) value += "%";
  if (key !== "depth") return change(key, { [key]: value });
  const [, lines] = value?.match(/^(\d+)\s*(?:lines?)?$/i) ?? [];
  change(key, lines ? { lines, height: null } : { height: value, lines: null });
}

function change(key, settings) {
  const was = selected;
  carryOut(form, key, "SetPicture", { subject: was.subject, settings }, (same) => judge(was, same, key));
}

// What the user should know of how the pages took a change.
function judge(was, same, key) {
  const now = again(was);
  if (!now) return [["It is no longer on any page.", "", "warning"]];
  const [[index, area]] = now.areas;
  if (now === selected) viewer.reveal(index, area);
  if (same) {
    const isLocked = arrangement.locked.includes(folio(index));
    const why = key === "focus" ? "Too little is cut off for the focus to tell." : "It was already like that.";
    const hint = isLocked ? `Page ${folio(index)} is locked. Release it to let the picture move.` : why;
    return [["That is saved, but the pages are the same.", hint, isLocked && "warning"]];
  }
  const lines = index === was.areas[0][0] ? [] : [[`It is now on page ${folio(index)}.`]];
  if (now.ppi && now.ppi < arrangement.leastPpi && (now.ppi < was.ppi || now.source !== was.source)) {
    const message = `It has too few pixels for this size: ${now.ppi} to the inch.`;
    lines.push([message, "Make it smaller, crop less, or use a larger original.", "warning"]);
  }
  return lines;
}

function crop() {
  viewer.reveal(...selected.areas[0]);
  startCropping(selected, typed, (settings) => {
    form.pane.body.querySelector("[data-control=framing]")?.focus();
    if (settings) change("crop" in settings ? "crop" : "focus", settings);
  });
}

async function replace([file]) {
  const was = selected;
  if (!file) return;
  const [got] = await upload([file]);
  if (got.refusal) return void refused(got.refusal);
  replacing = true;
  await carryOut(form, "file", "ReplacePicture", { subject: was.subject, upload: got.id }, (same) => judge(was, same));
  replacing = false;
}

// The pane closes first, or the next picture would take this one's place in it.
function takeOut() {
  const { subject, title } = selected;
  closePicture();
  carryOut(form, "file", "TakeOutPicture", { subject }, () => [[`“${title}” is out of the story.`, "Its file is kept."]]);
}

async function moveTo(spot) {
  const was = selected;
  if (!was || !spot || placedAt(spot).includes(was)) return;
  const { file = "", line = 0 } = (await viewer.originAt(spot)) ?? {};
  const note = ["It now belongs to that paragraph.", "It prints at the first place near there that has room."];
  carryOut(form, "file", "MovePicture", { subject: was.subject, file, line }, (same) => [note, ...(same && !arrangement.locked.length ? [] : judge(was, same))]);
}

const pictureAt = (spot) => spot && !viewer.isFlat() && placedAt(spot).find((each) => !isFloat(each));

// The picture that some files would replace. A PDF is most often an ad, so it replaces only its like.
function replacedBy([file, ...others], spot) {
  const placed = file && !others.length && pictureAt(spot);
  if (!placed) return null;
  const takesPdf = placed.subject.role === "design" || /\.pdf$/i.test(placed.source);
  const isPicture = file.type.startsWith("image/") || /\.hei[cf]$/i.test(file.name);
  return isPicture || (takesPdf && file.type === "application/pdf") ? placed : null;
}

onDrop((files, spot) => {
  const placed = replacedBy(files, spot);
  if (!placed) return false;
  open(placed);
  replace(files);
  return true;
});

on("click", (spot) => {
  const placed = spot && !spot.event.target.closest(".words span") && pictureAt(spot);
  if (placed) open(placed);
  else closePicture();
  return Boolean(placed);
});

for (const name of ["pointermove", "dragover", "dragleave", "drop"]) {
  viewer.$("viewport").addEventListener(name, ({ clientX, clientY, dataTransfer }) => {
    const spot = viewer.spotAt(clientX, clientY);
    mark("pointed", spot && name === "pointermove" ? placedAt(spot).slice(0, 1) : []);
    mark("replacing", name === "dragover" ? [replacedBy([...dataTransfer.items], spot)] : []);
  });
}

for (const name of ["dragenter", "dragover", "drop"]) {
  viewer.$("viewport").addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes(PICTURE)) return;
    event.preventDefault();
    if (name === "drop") moveTo(viewer.spotAt(event.clientX, event.clientY));
  });
}

export const closePicture = () => form.pane.close();

// From the selected one, or else from the pages in view.
function step({ shiftKey: back }) {
  const all = [...outlines.keys()];
  const first = viewer.state.outline.pages.indexOf(viewer.inView()[0]);
  const ahead = all.findIndex(({ areas }) => areas.at(-1)[0] >= first);
  const placed = all.at((selected ? all.indexOf(selected) + (back ? -1 : 1) : Math.max(ahead, 0)) % all.length);
  open(placed);
  viewer.reveal(...placed.areas[0]);
}

const onPages = { group: "Arranging", when: () => !viewer.isFlat() && outlines.size > 0 };
viewer.addKey(["I", "Shift+I"], "Next or previous picture", step, onPages);
viewer.addKey(["Delete", "Backspace"], "Take the picture out", takeOut, { ...onPages, when: () => Boolean(selected) && isInText(selected) && !viewer.isFlat() });
