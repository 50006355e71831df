// The pages in the viewport: their spreads, their size, their pictures, and the reader's place.

const PIXELS_A_POINT = 4 / 3;
const ZOOMS = [0.25, 0.35, 0.5, 0.67, 0.8, 1, 1.25, 1.5, 2, 3, 4];
const NARROW = 860; // pixels: a viewport narrower than this shows one page at a time, at full width
const THUMBNAIL = 150;
const BASELINE = 0.75; // how far down its line a baseline sits

export const viewport = document.getElementById("viewport");
const spreads = document.getElementById("spreads");
const figures = []; // one for each page, kept from build to build so that nothing flickers
let outline = null;
let zoom = null; // null fits the window
let scale = 1;
let flat = false;
let kept = null; // the place to which the flatplan goes back
let fetching = false;

export function copyOf(template) {
  return document.getElementById(template).content.firstElementChild.cloneNode(true);
}

export function guide(kind, area) {
  const box = document.createElement("div");
  box.className = kind;
  ["--x", "--y", "--w", "--h"].forEach((name, n) => box.style.setProperty(name, area[n]));
  return box;
}

export function show(next) {
  const was = flat ? kept : place();
  const moved = was && samePlaceIn(next, was);
  outline = next;
  figures.length = Math.min(figures.length, outline.pages.length);
  outline.pages.forEach((page, index) => fillIn((figures[index] ??= copyOf("page")), page, index));
  if (flat) kept = moved;
  arrange(flat ? null : moved);
}

// Copy that is added earlier in an issue moves a story, and the reader goes with it.
function samePlaceIn(next, was) {
  const story = outline.pages[was.index].stories.at(0);
  const own = (pages) => [...pages.keys()].filter((n) => pages[n].stories.includes(story));
  const index = own(next.pages)[own(outline.pages).indexOf(was.index)] ?? own(next.pages).at(-1);
  return { ...was, index: Math.min(index ?? was.index, next.pages.length - 1) };
}

function fillIn(figure, page, index) {
  figure.className = `page ${page.side}`;
  Object.assign(figure.dataset, { index, key: page.key });
  figure.querySelector("img").alt = `Page ${page.folio}`;
  figure.querySelector("b").textContent = page.folio;
  figure.querySelector("ul").replaceChildren(...page.stories.flatMap((name) => labels(name, page)));
  figure.guides = page;
}

function labels(name, page) {
  const number = outline.entries.findIndex((entry) => entry.name === name);
  const { title, jump } = outline.entries[number];
  const [from, to] = jump ?? [];
  const note = page.folio === from ? `to page ${to}` : page.folio === to ? `from page ${from}` : "";
  return [title, note].filter(Boolean).map((text, isJump) => {
    const item = document.createElement("li");
    item.textContent = item.title = text;
    item.className = isJump ? "jump" : "";
    item.style.setProperty("--hue", (200 + number * 137) % 360);
    return item;
  });
}

// Only pages near the window get guides: an issue has thousands of them.
function drawGuides(figure) {
  const page = figure.guides;
  if (!page) return;
  figure.guides = null;
  const [left, top, width, depth] = page.area;
  const baselines = Array.from({ length: Math.round(depth / outline.leading) }, (_, line) =>
    guide("baseline", [left, top + (line + BASELINE) * outline.leading, width, 0]),
  );
  const frames = page.frames.map((area) => guide("frame", area));
  const holes = page.holes.map((area) => guide("hole", area));
  const guides = [...baselines, ...frames, ...holes, guide("area", page.area)];
  figure.querySelector(".guides").replaceChildren(...guides);
}

function arrange(keeping) {
  const single = !flat && viewport.clientWidth < NARROW;
  const rows = [];
  figures.forEach((figure, index) => {
    const faces = outline.pages[index].side === "right" && outline.pages[index - 1]?.side === "left";
    if (single || !faces) rows.push([]);
    rows.at(-1).push(figure);
  });
  while (spreads.children.length > rows.length) spreads.lastChild.remove();
  rows.forEach((row, n) => {
    const spread = spreads.children[n] ?? spreads.appendChild(document.createElement("div"));
    spread.className = "spread";
    const same = row.length === spread.children.length && row[0] === spread.firstChild;
    if (!same || row.at(-1) !== spread.lastChild) spread.replaceChildren(...row);
  });
  const alone = single || (!flat && figures.length === 1);
  document.body.classList.toggle("single", alone);
  const across = (viewport.clientWidth - 2 * margin()) / (outline.width * (alone ? 1 : 2));
  const down = single ? Infinity : (viewport.clientHeight - 2 * margin()) / outline.height;
  scale = zoom ? zoom * PIXELS_A_POINT : Math.max(Math.min(across, down), 0.1);
  if (flat) scale = Math.min(THUMBNAIL / outline.width, across);
  // Whole pixels, so that a picture is shown at the size at which it was made.
  scale = Math.floor(outline.width * scale) / outline.width;
  const sizes = { "--width": outline.width, "--height": outline.height, "--pt": `${scale}px` };
  Object.entries(sizes).forEach(([name, size]) => spreads.style.setProperty(name, size));
  if (keeping) restore(keeping);
  refresh();
}

function margin() {
  return parseFloat(getComputedStyle(spreads).paddingTop);
}

// The page at the middle of the window, and the spot that is there, as shares of its spread.
function place() {
  const row = rowInView();
  if (!row) return null;
  const [box, [x, y]] = [row.getBoundingClientRect(), middle()];
  const index = Number(row.firstChild.dataset.index);
  return { index, x: (x - box.left) / box.width, y: (y - box.top) / box.height };
}

function restore({ index, x, y }) {
  const [box, [left, top]] = [figures[index].parentNode.getBoundingClientRect(), middle()];
  viewport.scrollBy(box.left + x * box.width - left, box.top + y * box.height - top);
}

function middle() {
  const { left, top } = viewport.getBoundingClientRect();
  return [left + viewport.clientWidth / 2, top + viewport.clientHeight / 2];
}

function rowInView() {
  const rows = [...spreads.children];
  const atEnd = viewport.scrollTop + viewport.clientHeight >= viewport.scrollHeight - 1;
  if (!viewport.scrollTop) return rows[0];
  // If several spreads are in the window, it is the upper one that is being read.
  const eye = viewport.scrollTop + Math.min(viewport.clientHeight, rows[0]?.offsetHeight) / 2;
  const reached = (row) => row.offsetTop + row.offsetHeight + margin() / 2 > eye;
  return (!atEnd && rows.find(reached)) || rows.at(-1);
}

export function inView() {
  const row = flat ? figures[kept.index].parentNode : rowInView();
  return [...(row?.children ?? [])].map((figure) => outline.pages[figure.dataset.index]);
}

export function goTo(index) {
  const row = figures.at(Math.min(index, figures.length - 1))?.parentNode;
  if (row) viewport.scrollTop = row.offsetTop - margin();
}

export function turn(step) {
  if (flat) return viewport.scrollBy(0, step * viewport.clientHeight * 0.8);
  const [from, towards] = [viewport.scrollTop, step > 0 ? "nextSibling" : "previousSibling"];
  for (let row = rowInView()?.[towards]; row && viewport.scrollTop === from; row = row[towards]) {
    goTo(Number(row.firstChild.dataset.index));
  }
}

// A step of 0 fits the window.
export function magnify(step) {
  if (!outline || flat) return;
  const now = scale / PIXELS_A_POINT;
  const larger = ZOOMS.find((size) => size > now * 1.02) ?? ZOOMS.at(-1);
  const smaller = ZOOMS.findLast((size) => size < now * 0.98) ?? ZOOMS[0];
  const was = place();
  zoom = step ? (step > 0 ? larger : smaller) : null;
  arrange(was);
  if (!step) goTo(was.index);
}

export function zoomed() {
  return zoom;
}

export function flatplan(on) {
  if (!outline || on === flat) return;
  if (on) kept = place();
  flat = on;
  document.body.classList.toggle("flatplan", on);
  arrange(on ? { ...kept, y: 0.5 } : kept);
}

// One picture at a time, the nearest to the middle of the window first. The old one stays until
// the new one is ready.
async function refresh() {
  viewport.dispatchEvent(new Event("moved"));
  if (fetching) return;
  fetching = true;
  for (let figure; (figure = mostWanted()); ) {
    const picture = new Image();
    picture.src = figure.asked = address(figure);
    try {
      await picture.decode();
      picture.alt = figure.querySelector("img").alt;
      figure.querySelector("img").replaceWith(picture);
    } catch {
      // The page has changed again, or the server has gone; either way a new state will come.
      figure.failed = true;
    }
  }
  fetching = false;
}

function address(figure) {
  // Small type is easier to read when it is drawn large and reduced.
  const density = Math.max(devicePixelRatio, scale < PIXELS_A_POINT * 1.2 ? 1.5 : 1);
  return `/pages/${figure.dataset.key}/${Math.round(outline.width * scale * density)}.jpg`;
}

function mostWanted() {
  const y = middle()[1];
  const near = figures
    .map((figure) => [figure, figure.getBoundingClientRect()])
    .map(([figure, box]) => [figure, Math.max(box.top - y, y - box.bottom, 0)])
    .filter(([, distance]) => distance < viewport.clientHeight)
    .sort((one, other) => one[1] - other[1])
    .map(([figure]) => figure);
  near.forEach(drawGuides);
  return near.find((figure) => figure.asked !== address(figure));
}

export function retry() {
  for (const figure of figures.filter((figure) => figure.failed)) figure.asked = figure.failed = null;
}

let lastPlace = null;
viewport.addEventListener("moved", () => (lastPlace = flat ? null : place()));
viewport.addEventListener("scroll", () => outline && refresh());
new ResizeObserver(() => outline && arrange(lastPlace)).observe(viewport);
