// What the panes for pictures and for the running order share: what the pages hold, the controls
// for a setting, and the report on what an action really did to the pages.

import { act, ask, attempt, refused, write } from "./act.js";
import { select } from "./forms.js";
import { sentence } from "./wording.js";
import { button, choice, closeProblems, el, field, notice, on, state } from "/preview/viewer.js";

export const AUTOMATIC = ["", "Automatic"]; // the option that leaves a setting to Hexpress
const MOST_PROBLEMS = 2;
const NAMES = { at: "place", wrap: "run-round", height: "depth", lines: "depth", near: "story to be near" };

export let arrangement = { placed: [], entries: [], sizes: [], locked: [] };
const listeners = [];
let loading = Promise.resolve();
let awaited = null; // is called with each state, until the build after an action has ended

const isError = ({ found }) => found.severity === "error";
export const onArranged = (listener) => listeners.push(listener);
export const folio = (index) => state.outline.pages[index]?.folio;

const hasFailed = () => Boolean(arrangement.sizes.length) && state.problems.some(isError);

let loaded = "";
on("state", () => {
  const built = JSON.stringify([state.editor.digests, state.outline?.pages.map(({ key }) => key)]);
  if (hasFailed()) {
    loaded = ""; // the controls keep what was asked for, until a good build says what is so
  } else if (state.outline && !state.building && built !== loaded) {
    loaded = built;
    loading = loading.then(load);
  }
  awaited?.();
  if (report.dataset.step && report.dataset.step !== state.editor.undo?.id) report.remove();
});

async function load() {
  const found = await ask("/edit/arrangement").catch(() => null);
  if (!found) return void (loaded = "");
  arrangement = found;
  await Promise.all(listeners.map((listener) => listener())).catch(reportError);
}

// There is one report, which stands under the control that was last used.
const report = el("div", { role: "status" });

function show(form, key, { kind = "", lines = [], step }) {
  const undo = () => write("/edit/reverse", {}, { id: step }).catch(refused);
  const action = step && { label: "Undo", run: undo };
  const [[message, hint] = []] = lines;
  report.remove();
  if (!message) return;
  if (!form.pane.isOpen) {
    if (kind !== "busy") notice(message, { hint, kind, action });
    return;
  }
  const said = lines.flatMap(([what, why]) => [el("b", {}, what), why && el("p", {}, why)]);
  report.replaceChildren(el("div", {}, ...said), ...(action ? [button("Undo", undo)] : []));
  report.className = `outcome ${kind}`;
  Object.assign(report.dataset, { key, step: step ?? "" });
  placeReport(form);
  report.scrollIntoView({ block: "nearest" });
}

function placeReport({ pane }) {
  const beside = pane.body.querySelector(`[data-keys~="${report.dataset.key}"]`);
  if (beside) beside.after(report);
  else pane.body.prepend(report);
}

export const dropReport = ({ pane }) => pane.body.contains(report) && report.remove();

// Resolves once the files that an action wrote have been built, or have failed to be.
function built({ digests }, problemsBefore) {
  return new Promise((resolve) => {
    let started = false;
    awaited = () => {
      started ||= state.building;
      const now = state.editor.digests;
      const read = Object.keys(digests).filter((file) => file in now);
      const isCurrent = read.length && read.every((file) => now[file] === digests[file]);
      const isNews = started || JSON.stringify(state.problems) !== JSON.stringify(problemsBefore);
      if (state.building || !(isCurrent || (hasFailed() && isNews))) return;
      awaited = null;
      resolve(loading);
    };
    awaited();
  });
}

// A form has a `pane`, and `show`, which fills that afresh.
// Posts an action, and reports under the control for `key` on what came of it. `judge` is told
// whether the pages look the same, and gives the lines to say, each a message, a hint and a kind.
export async function carryOut(form, key, action, fields, judge = () => []) {
  const before = state;
  show(form, key, { kind: "busy", lines: [["Making up the pages…"]] });
  let answer;
  try {
    answer = await attempt(action, fields);
  } catch (refusal) {
    if (!refusal.conflict && !refusal.encoding) {
      await form.show();
      return show(form, key, { kind: "error", lines: [[sentence(refusal.message), refusal.hint]] });
    }
    answer = await act(action, fields); // which asks how to go on
  }
  const step = answer?.editor.undo?.id;
  if (!step || step === before.editor.undo?.id) {
    report.remove();
    form.show();
    return;
  }
  await built(answer, before.problems);
  const name = ({ found, quoted }) => `${found.place.file} ${found.code} ${quoted}`;
  const known = new Set(before.problems.map(name));
  const fresh = state.problems.filter((problem) => !known.has(name(problem)));
  const errors = state.problems.filter(isError);
  if (fresh.length <= MOST_PROBLEMS && fresh.length) closeProblems(); // it would cover the pages
  const lines = (errors.length ? errors : fresh)
    .slice(0, MOST_PROBLEMS)
    .map(({ found }) => [sentence(found.message), found.hint, found.severity]);
  const looks = ({ outline }) => String(outline?.pages.map((page) => page.key));
  if (errors.length) lines.unshift(["The pages cannot be made like that.", "", "error"]);
  else lines.push(...judge(!fresh.length && looks(before) === looks(state), answer.result));
  const lost = [...new Set((answer.result?.lost ?? []).map((each) => NAMES[each] ?? each))];
  if (lost.length) lines.push([`That does away with its ${lost.join(" and ")}.`]);
  const kind = ["error", "warning"].find((each) => lines.some((line) => line[2] === each));
  show(form, key, { kind, lines, step });
}

// Replaces a pane's controls, and keeps the focus, the report, and whatever is being typed.
export function refill(form, ...children) {
  const { body } = form.pane;
  const focused = body.contains(document.activeElement) ? document.activeElement : null;
  const id = focused?.closest("[data-control]")?.dataset.control;
  const [scroll, hasReport] = [body.scrollTop, body.contains(report)];
  body.replaceChildren(...children.filter(Boolean));
  if (hasReport) placeReport(form);
  body.scrollTop = scroll;
  const holder = id && body.querySelector(`[data-control="${CSS.escape(id)}"]`);
  const next = holder && (holder.querySelector(":checked:not(option)") ?? holder.querySelector("input, select") ?? holder);
  if (next?.type === "text" && focused.value !== focused.defaultValue && !focused.dataset.sent) {
    next.value = focused.value;
  }
  (next || (report.contains(focused) && focused) || null)?.focus({ preventScroll: true });
}

export function named(control, element) {
  element.dataset.control = control;
  return element;
}

// A row of controls, under which the report on any of their keys goes.
export function group(keys, ...children) {
  if (!children.some(Boolean)) return null;
  const row = el("div", { className: "settings-row" }, ...children);
  row.dataset.keys = keys;
  return row;
}

// Makers of the controls for some settings. An empty value means that Hexpress chooses.
export function controlsFor(settings, set) {
  const value = (key) => settings[key] ?? "";
  return {
    list(key, label, options, shown = value(key)) {
      const all = options.some(([each]) => each === shown) ? options : [...options, [shown, shown]];
      const onchange = ({ target }) => set(key, target.value || null);
      return named(key, field(label, select(all, shown, { onchange, ariaLabel: label })));
    },
    buttons: (key, label, options) =>
      named(key, choice(label, options, value(key).toLowerCase(), (chosen) => set(key, chosen || null))),
    text(key, label, shown = value(key)) {
      const onchange = ({ target }) => {
        target.dataset.sent = true;
        set(key, target.value.trim() || null);
      };
      const oninput = ({ target }) => delete target.dataset.sent;
      const properties = { type: "text", defaultValue: shown, placeholder: "Automatic", onchange, oninput };
      return named(key, field(label, el("input", properties)));
    },
    tick(key, label) {
      const onchange = ({ target }) => set(key, target.checked ? "yes" : null);
      return named(key, field(label, el("input", { type: "checkbox", checked: key in settings, onchange })));
    },
  };
}
