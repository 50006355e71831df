// The list of errors and warnings, and the lamp in the status line that opens it.

import { button } from "./controls.js";
import { $, count, el } from "./dom.js";
import { emit, on } from "./events.js";
import { state } from "./state.js";

const QUOTED = 240; // characters of a source line
export const MOST_LISTED = 100; // problems

const seen = new Set(); // warnings open the list once, and errors every time
const ofKind = (problems, severity) => problems.filter(({ found }) => found.severity === severity);
const failed = () => ofKind(state.problems, "error").length > 0;

export const errorsFirst = (problems) => [...ofKind(problems, "error"), ...ofKind(problems, "warning")];

// Such as "1 error, 2 warnings".
export function tally(problems) {
  const kinds = ["error", "warning"].filter((kind) => ofKind(problems, kind).length);
  return kinds.map((kind) => count(ofKind(problems, kind).length, kind)).join(", ");
}

function setStatus(kind, text) {
  Object.assign($("status"), { className: kind, textContent: text });
  $("status").disabled = !state.problems.length;
}

function showProblems() {
  const listed = errorsFirst(state.problems);
  $("problem-list").replaceChildren(...listed.slice(0, MOST_LISTED).map(problemItem));
  $("problems-title").textContent = tally(listed);
  const stale = state.outline ? "These are the last good pages." : "";
  const note = failed() ? `${stale} Mend and save to go on.` : "The pages are up to date.";
  const more = listed.length > MOST_LISTED ? ` The first ${MOST_LISTED} are listed.` : "";
  $("problems-note").textContent = note + more;
  document.body.classList.toggle("failed", failed());
  const names = listed.map(({ found }) => `${found.place.file} ${found.code}`);
  if (failed() || names.some((name) => !seen.has(name))) $("problems").hidden = false;
  if (!listed.length) $("problems").hidden = true;
  names.forEach((name) => seen.add(name));
}

function problemItem({ found, quoted }) {
  const part = (tag, className, ...children) => el(tag, { className }, ...children);
  const text = quoted.length > QUOTED ? `${quoted.slice(0, QUOTED)}…` : quoted;
  const item = part(
    "li",
    found.severity,
    part("code", "place", `${found.place.file}:${found.place.line}`),
    part("p", "message", found.message),
    quoted.trim() && part("p", "quoted", part("span", "number", found.place.line), part("span", "text", text)),
    part("p", "hint", found.hint),
  );
  emit("problem", { found, item });
  return item;
}

export function closeProblems() {
  const wasOpen = !$("problems").hidden;
  $("problems").hidden = true;
  return wasOpen;
}

$("problems-note").after(button("Hide", closeProblems, { icon: "close", bare: true, key: "Escape" }));
$("status").addEventListener("click", () => ($("problems").hidden = !$("problems").hidden));
on("problems", showProblems);
on("flatplan", (isShown) => isShown && !failed() && closeProblems()); // warnings would cover it
on("stopped", ({ lacksSecret }) => {
  const why = lacksSecret ? "Open the whole address that hexpress edit printed last" : "Hexpress has stopped";
  setStatus("", why);
  $("waiting").lastChild.textContent = why;
});
on("state", () => {
  $("waiting").lastChild.textContent = "Setting type…";
  const worst = failed() ? "error" : state.problems.length ? "warning" : "good";
  if (state.building) setStatus("", "Setting type…");
  else setStatus(worst, tally(state.problems) || "Up to date");
});
