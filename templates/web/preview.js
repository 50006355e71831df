// Polls the server's state, and works the controls. Text from sources is only ever textContent.

import * as pages from "/preview-pages.js";

const QUOTED = 240; // characters of a source line
const LISTED = 100; // problems
const RETRY_MS = 1000;
const SETTLE_MS = 250; // before the cut is asked for, so that pictures come first

const $ = (id) => document.getElementById(id);
const count = (number, thing) => `${number.toLocaleString("en")} ${thing}${number === 1 ? "" : "s"}`;
const hashOf = (folio) => `#${encodeURIComponent(folio)}`;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let state = { version: "", problems: [], outline: null };
let cutAsked = null;
let cutTimer = null;
let clicks = 0;

async function ask(address) {
  const answer = await fetch(address);
  if (!answer.ok) throw new Error(await answer.text());
  return answer.json();
}

async function follow() {
  for (;;) {
    // A browser allows few connections to one server, so a hidden tab holds none.
    while (document.hidden && state.outline) await pause(SETTLE_MS);
    let next;
    try {
      next = await ask(`/state?after=${state.version}`);
    } catch {
      state.version = "";
      setStatus("", "The preview has stopped");
      await pause(RETRY_MS);
      continue;
    }
    if (next.version !== state.version) update(next);
  }
}

function update(next) {
  const before = state;
  state = next;
  const differs = (part) => JSON.stringify(before[part]) !== JSON.stringify(state[part]);
  document.body.classList.toggle("building", state.building);
  closeOrigin();
  $("target").textContent = state.target;
  if (state.outline && (differs("outline") || !before.version)) showPages(!before.outline);
  if (differs("problems")) showProblems();
  const worst = failed() ? "error" : state.problems.length ? "warning" : "good";
  if (state.building) setStatus("", "Setting type…");
  else setStatus(worst, tally() || "Up to date");
  $("waiting").hidden = Boolean(state.outline) || !state.building;
  showCut();
}

function setStatus(kind, text) {
  Object.assign($("status"), { className: kind, textContent: text });
  $("status").disabled = !state.problems.length;
}

function showPages(first) {
  const { title, entries, pages: leaves } = state.outline;
  const marked = leaves.findIndex((page) => hashOf(page.folio) === location.hash);
  $("title").textContent = title;
  document.title = `${title} · Hexpress`;
  const words = entries.reduce((sum, entry) => sum + entry.words, 0);
  for (const [thing, number] of [["word", words], ["page", leaves.length]]) {
    [$(`${thing}s`).textContent, $(`${thing}s-label`).textContent] = count(number, thing).split(" ");
  }
  $("figures").hidden = $("download").hidden = false;
  pages.retry();
  pages.show(state.outline);
  if (first) pages.goTo(Math.max(marked, 0));
}

const ofKind = (severity) => state.problems.filter(({ found }) => found.severity === severity);
const failed = () => ofKind("error").length > 0;

function tally() {
  const kinds = ["error", "warning"].filter((kind) => ofKind(kind).length);
  return kinds.map((kind) => count(ofKind(kind).length, kind)).join(", ");
}

const seen = new Set(); // warnings open the list once, and errors every time

function showProblems() {
  const listed = [...ofKind("error"), ...ofKind("warning")];
  $("problem-list").replaceChildren(...listed.slice(0, LISTED).map(problemItem));
  $("problems-title").textContent = tally();
  const stale = state.outline ? "These are the last good pages." : "";
  const note = failed() ? `${stale} Mend and save to go on.` : "The pages are up to date.";
  const more = listed.length > LISTED ? ` The first ${LISTED} are listed.` : "";
  $("problems-note").textContent = note + more;
  document.body.classList.toggle("failed", failed());
  const names = listed.map(({ found }) => `${found.place.file} ${found.code}`);
  if (failed() || names.some((name) => !seen.has(name))) $("problems").hidden = false;
  if (!listed.length) $("problems").hidden = true;
  names.forEach((name) => seen.add(name));
}

function problemItem({ found, quoted }) {
  const item = pages.copyOf("problem");
  const texts = {
    place: `${found.place.file}:${found.place.line}`,
    message: found.message,
    number: found.place.line,
    text: quoted.length > QUOTED ? `${quoted.slice(0, QUOTED)}…` : quoted,
    hint: found.hint,
  };
  for (const [part, text] of Object.entries(texts)) item.querySelector(`.${part}`).textContent = text;
  item.querySelector(".quoted").hidden = !quoted.trim();
  item.className = found.severity;
  return item;
}

// The cut is for the article that has most of the pages in view.
function showCut() {
  if (!state.outline) return;
  const names = pages.inView().flatMap((page) => page.stories);
  const share = (entry) => names.filter((name) => name === entry.name).length;
  const articles = state.outline.entries.filter((entry) => entry.words !== null && share(entry));
  const [entry] = articles.sort((one, other) => share(other) - share(one));
  const question = `${state.version} ${entry?.name}`;
  if (question === cutAsked) return;
  cutAsked = question;
  clearTimeout(cutTimer);
  $("saving").classList.add("stale");
  if (!entry) $("saving").hidden = true;
  if (!entry || state.building) return;
  cutTimer = setTimeout(async () => {
    const lines = await ask(`/cut?story=${encodeURIComponent(entry.name)}`).catch(() => null);
    if (question !== cutAsked) return;
    const whose = state.outline.is_issue ? ` of ${entry.title}` : "";
    $("cut").textContent = lines ? `Cut ${count(lines, "line")}` : "";
    $("cut-label").textContent = `to save a page${whose}`;
    $("saving").title = `${entry.title}: ${count(entry.words, "word")}`;
    $("saving").hidden = !lines;
    $("saving").classList.remove("stale");
  }, SETTLE_MS);
}

async function showOrigin(event, figure) {
  const paper = figure.querySelector(".paper").getBoundingClientRect();
  const points = state.outline.width / paper.width;
  const [x, y] = [(event.clientX - paper.left) * points, (event.clientY - paper.top) * points];
  const click = ++clicks;
  const origin = await ask(`/pages/${figure.dataset.key}/origin?x=${x}&y=${y}`).catch(() => null);
  if (click !== clicks) return;
  closeOrigin();
  if (!origin) return;
  const isLine = Math.min(...origin.area.slice(2)) < 2 * state.outline.leading;
  const mark = pages.guide(isLine ? "touched" : "touched block", origin.area);
  figure.querySelector(".paper").append(mark);
  $("origin-place").textContent = `${origin.file}:${origin.line}`;
  $("origin-text").textContent = origin.quoted.trim();
  $("copy").textContent = "Copy";
  $("origin").classList.toggle("above", event.clientY > innerHeight * 0.7);
  $("origin").hidden = false;
}

function closeOrigin() {
  $("origin").hidden = true;
  document.querySelector(".touched")?.remove();
}

function toggle(name, on = $(name).ariaPressed !== "true") {
  if (!state.outline) return;
  $(name).ariaPressed = on;
  if (name !== "flatplan") return void document.body.classList.toggle(name, on);
  closeOrigin();
  pages.flatplan(on);
  for (const id of ["smaller", "fit", "larger"]) $(id).disabled = on;
}

const BUTTONS = {
  back: () => pages.turn(-1),
  forward: () => pages.turn(1),
  smaller: () => pages.magnify(-1),
  larger: () => pages.magnify(1),
  fit: () => pages.magnify(0),
  grid: () => toggle("grid"),
  margins: () => toggle("margins"),
  flatplan: () => toggle("flatplan"),
  status: () => ($("problems").hidden = !$("problems").hidden),
  dismiss: () => ($("problems").hidden = true),
  copy: async () => {
    await navigator.clipboard.writeText($("origin-place").textContent);
    $("copy").textContent = "Copied";
  },
};
const KEYS = {
  arrowleft: BUTTONS.back,
  pageup: BUTTONS.back,
  arrowright: BUTTONS.forward,
  pagedown: BUTTONS.forward,
  home: () => pages.goTo(0),
  end: () => pages.goTo(-1),
  "-": BUTTONS.smaller,
  "+": BUTTONS.larger,
  "=": BUTTONS.larger,
  0: BUTTONS.fit,
  g: BUTTONS.grid,
  m: BUTTONS.margins,
  f: BUTTONS.flatplan,
  escape: () => ($("origin").hidden ? BUTTONS.dismiss() : closeOrigin()),
};

for (const [id, action] of Object.entries(BUTTONS)) $(id).addEventListener("click", action);

addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});

pages.viewport.addEventListener("click", (event) => {
  const figure = event.target.closest(".page");
  if (!figure) return closeOrigin();
  if ($("flatplan").ariaPressed !== "true") return showOrigin(event, figure);
  toggle("flatplan", false);
  pages.goTo(Number(figure.dataset.index));
});

pages.viewport.addEventListener("moved", () => {
  const [folios, all] = [pages.inView().map((page) => page.folio), state.outline.pages];
  $("folio").textContent = `${folios.join("–")} of ${all.length}`;
  $("fit").textContent = pages.zoomed() ? `${Math.round(pages.zoomed() * 100)}%` : "Fit";
  $("back").disabled = folios.includes(all[0].folio);
  $("forward").disabled = folios.includes(all.at(-1).folio);
  // The address keeps the place through a reload.
  const hash = hashOf(folios[0]);
  if (location.hash !== hash) history.replaceState(null, "", hash);
  showCut();
});

pages.viewport.focus();
follow();
