// Filters and search. Every page can be read without this.
"use strict";

const TOP = new URL(".", document.currentScript.src);
const RESULTS_AT_ONCE = 20;

// WORDS stands before this script: its phrases from the magazine's catalogue, and their language.
function say(key, values = {}) {
  const [forms, language] = WORDS[key];
  const phrase = typeof forms === "string" ? forms : (forms[new Intl.PluralRules(language).select(values.count)] ?? forms.other);
  return phrase.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(language));
}

// A form's choices live in the address, so that a list can be bookmarked and Back finds it again.
function follow(form, changed) {
  for (const [name, value] of new URLSearchParams(location.search)) {
    const field = form.elements.namedItem(name);
    if (field) field.value = value;
    if (field?.selectedIndex < 0) field.selectedIndex = 0;
  }
  const chosen = () => [...new FormData(form)].filter(([, value]) => value);
  const update = (event) => {
    event.preventDefault();
    const query = new URLSearchParams(chosen()).toString();
    history.replaceState(null, "", query ? `?${query}` : location.pathname);
    changed(Object.fromEntries(chosen()));
  };
  form.addEventListener("input", update);
  form.addEventListener("submit", update);
  changed(Object.fromEntries(chosen()));
}

function filterList(form) {
  const entries = [...document.querySelectorAll(".entries > li")];
  form.hidden = false;
  follow(form, ({ type, year }) => {
    for (const entry of entries) {
      const isOfType = !type || entry.dataset.type.split("|").includes(type);
      entry.hidden = !isOfType || Boolean(year && entry.dataset.year !== year);
    }
    for (const group of document.querySelectorAll(".group")) {
      group.hidden = !group.querySelector("li:not([hidden])");
    }
    const shown = entries.filter((entry) => !entry.hidden).length;
    const status = form.querySelector("[role=status]");
    status.textContent = type || year ? say("search-shown", { shown, count: entries.length }) : "";
  });
}

// An excerpt is taken as text and marks, and nothing else.
function excerptOf(markup) {
  const read = new DOMParser().parseFromString(markup, "text/html").body;
  return [...read.childNodes].map((node) =>
    node.nodeName === "MARK"
      ? Object.assign(document.createElement("mark"), { textContent: node.textContent })
      : node.textContent,
  );
}

function resultOf(page) {
  const item = document.getElementById("result").content.firstElementChild.cloneNode(true);
  const href = new URL(page.raw_url.replace(/^\//, "").replace(/\/$/, "/index.html"), TOP);
  Object.assign(item.querySelector("a"), { href, textContent: page.meta.title });
  item.querySelector(".facts").textContent = page.meta.where ?? "";
  item.querySelector(".excerpt").append(...excerptOf(page.excerpt));
  return item;
}

function search(form) {
  const [list, more] = ["results", "more"].map((id) => document.getElementById(id));
  const status = form.querySelector("[role=status]");
  let waiting = [];
  let turn = 0; // an answer to an earlier question may come last
  const next = () =>
    Promise.all(waiting.splice(0, RESULTS_AT_ONCE).map(async (found) => resultOf(await found.data())));

  follow(form, async ({ q = "", ...filters }) => {
    const own = ++turn;
    const isAsked = q.trim() || Object.keys(filters).length;
    try {
      const pagefind = await import(new URL("pagefind/pagefind.js", TOP));
      const { results } = isAsked ? await pagefind.search(q.trim() || null, { filters }) : { results: [] };
      if (own !== turn) return;
      waiting = [...results];
      const items = await next();
      if (own !== turn) return;
      list.replaceChildren(...items);
      more.hidden = !waiting.length;
      status.textContent = isAsked ? say("search-results", { count: results.length }) : "";
    } catch {
      const isLocal = location.protocol === "file:";
      status.textContent = say(isLocal ? "search-no-server" : "search-no-index");
    }
  });
  more.addEventListener("click", async () => {
    const own = turn;
    const items = await next();
    if (own !== turn) return;
    list.append(...items);
    more.hidden = !waiting.length;
    items[0]?.querySelector("a").focus();
  });
}

// A display that is drawn twice has its anchors in the wider version, which a phone does not show.
function revealTarget() {
  const target = document.querySelector(":target");
  if (target && !target.offsetParent) target.closest(".display")?.scrollIntoView();
}

const form = document.querySelector("form.filters");
if (form) (form.id === "search" ? search : filterList)(form);
addEventListener("hashchange", revealTarget);
addEventListener("load", revealTarget);
