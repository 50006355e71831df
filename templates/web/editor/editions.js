// The pane that makes PDFs: the choice of edition, its progress, and the files that come of it.

import { addKey, addTool, button, choice, closeProblems, el, field, icon, notice, on, pane, state } from "/preview/viewer.js";
import { address, ask, refused } from "./act.js";
import { listFindings, markFindings } from "./findings.js";
import { input, select, trouble } from "./forms.js";
import { onOverview, overview } from "./overview.js";
import { askForPrinter } from "./settings.js";
import { nameOf } from "./wording.js";

const POLL_MS = 300;
const PURPOSES = {
  screen: ["Screen", "To e-mail, or to put on the web."],
  proof: ["Proof", "For authors to check, with numbered lines."],
  print: ["Print", "For a commercial printer, with preflight."],
  booklet: ["Booklet", "For an office printer and a long stapler."],
};
const PRINTERS = { x4: "PDF/X-4 (usual)", x1a: "PDF/X-1a (older)", rgb: "RGB (on demand)", grey: "Black ink only" };
// Each stage's words, and the part of the bar that it fills.
const STAGES = {
  source: ["Reading the sources…", 0.04, 0],
  type: ["Setting type…", 0.1, 0.45],
  makeup: ["Making up the pages…", 0.55, 0],
  press: ["Writing and checking the PDF…", 0.75, 0],
};

let purpose = "print";
let run = null; // as the server last told it
let timer = 0;
let asked = 0;

const [printer, only] = [select([]), select([])];
const pages = input({ placeholder: "All, or such as 3, 14-15" });
const switches = { draft: input({ type: "checkbox" }), strict: input({ type: "checkbox" }), flatplan: input({ type: "checkbox" }) };
const about = el("p", { className: "muted" });
const printerSettings = button("Settings…", () => askForPrinter(printer.value), { ariaLabel: "The printer’s settings" });
const printerRow = el("div", { className: "with-button" }, field("Printer", printer), printerSettings);
const draftField = field("A draft, in spite of errors", switches.draft);
const more = el(
  "details",
  {},
  el("summary", {}, "Some pages only, and more"),
  el("div", { className: "stack" }, field("Pages", pages), field("Story", only), draftField, field("Stop at any warning", switches.strict), field("Also draw the flatplan", switches.flatplan)),
);
const starter = button("", null, { id: "make-pdf", type: "submit", kind: "primary" });
const purposes = choice("Edition", Object.entries(PURPOSES).map(([value, [name]]) => [value, name]), purpose, choose);
const wishes = el("form", { className: "stack", onsubmit: start }, el("div", { className: "field" }, purposes, about), printerRow, more, starter);
const [doing, bar] = [el("span", { role: "status" }), el("progress", { ariaLabel: "Progress" })];
const canceller = button("Cancel", cancel);
const working = el("div", { className: "working", hidden: true }, doing, canceller, bar);
const outcome = el("div", { id: "edition-outcome", className: "stack" });
const side = pane({ title: "Make a PDF", onClose: show }, wishes, working, outcome);
const tool = addTool(button("Make PDF", toggle, { id: "editions", icon: "download", kind: "primary", key: "Ctrl+P", hidden: true }), "output");

function choose(chosen) {
  purpose = chosen;
  pages.value = only.value = ""; // or one author's pages would go to the printer as the issue
  about.textContent = PURPOSES[purpose][1];
  starter.firstChild.textContent = `Make the ${PURPOSES[purpose][0].toLowerCase()} PDF`;
  printerRow.hidden = !["print", "booklet"].includes(purpose);
  draftField.hidden = purpose === "print";
}

function toggle() {
  if (side.isOpen) return side.close();
  side.open();
  show();
  return (starter.hidden ? canceller : starter).focus();
}

async function start(event) {
  event.preventDefault();
  const chosen = Object.entries(switches).map(([key, { checked, parentNode }]) => [key, checked && !parentNode.hidden]);
  const request = { purpose, printer: printer.value, pages: pages.value.trim(), only: only.value, ...Object.fromEntries(chosen) };
  await hear(ask("/edit/edition", {}, request).catch(refused));
  canceller.focus();
}

async function cancel() {
  await hear(ask("/edit/edition/cancel", {}, {}).catch(refused));
  starter.focus();
}

const poll = () => hear(ask("/edit/edition").catch(() => null));

async function hear(answer) {
  const turn = ++asked;
  const [before, next] = [run, await answer];
  if (turn !== asked) return;
  clearTimeout(timer);
  if (next?.progress) timer = setTimeout(poll, POLL_MS);
  if (JSON.stringify(before) === JSON.stringify((run = next))) return;
  const hadFocus = working.contains(document.activeElement);
  show();
  if (!before?.progress || !run?.files) return;
  if (hadFocus) (outcome.querySelector("a") ?? starter).focus();
  if (side.isOpen) closeProblems(); // which the findings repeat, and whose card would hide their marks
  else {
    const action = { label: "Show", run: () => side.isOpen || toggle() };
    notice(run.files.length ? `${nameOf(run.files[0])} is ready` : "The PDF was not made", { kind: run.files.length ? "good" : "error", action });
  }
}

function show() {
  const [stage, share] = run?.progress ?? [];
  [working.hidden, starter.hidden] = [!stage, Boolean(stage)];
  if (stage) [doing.textContent, bar.value] = [STAGES[stage][0], STAGES[stage][1] + share * STAGES[stage][2]];
  tool.lastChild.textContent = stage ? "Making PDF…" : "Make PDF";
  outcome.replaceChildren(...(run?.files ? result(run) : []).filter(Boolean));
  markPages();
}

const markPages = () => markFindings((side.isOpen && run?.findings) || []);

function result({ files, extent, failure, findings, is_stale: isStale }) {
  const link = (file, n) => {
    const href = address("/edit/edition/file", { name: nameOf(file) });
    const properties = { className: n ? "button" : "button chief", href, download: nameOf(file), title: `Download ${nameOf(file)}` };
    return el("a", properties, icon("download"), el("span", {}, nameOf(file)));
  };
  const [message, hint] = failure ?? ["no PDF was made", "Mend the errors below, and make it again."];
  const ready = el("div", { className: "all-well stack" }, el("b", {}, `Ready: ${extent}`), ...files.map(link), el("p", { className: "muted" }, "A copy is in the folder build."));
  return [
    isStale && el("p", { className: "out-of-date", role: "status" }, "There have been changes since. Make it again to take them in."),
    files.length ? ready : trouble({ message, hint }),
    !failure && listFindings(findings, run.wishes.purpose === "print"),
  ];
}

function refill(list, options) {
  const fresh = select(options, list.value);
  if (fresh.textContent === list.textContent) return;
  const { value } = fresh;
  list.replaceChildren(...fresh.children);
  list.value = value;
}

choose(purpose);
document.body.classList.add("making-editions");
addKey("Ctrl+P", "Make a PDF", toggle, { typing: true, when: () => !tool.hidden });
on("pages", ({ entries }) => {
  refill(only, [["", "All"], ...entries.filter(({ words }) => words !== null).map(({ name, title }) => [name, title])]);
  markPages();
});
onOverview(() => {
  tool.hidden = state.editor.empty;
  if (tool.hidden) side.close();
  printerSettings.hidden = !overview.typed.magazine;
  refill(printer, Object.keys(overview.printers).map((name) => [name, PRINTERS[name] ?? name]));
  poll();
});
