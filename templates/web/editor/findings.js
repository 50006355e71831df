// What a build and its preflight found: a numbered list, and the same numbers on the pages.

import { button, closeProblems, el, errorsFirst, MOST_LISTED, overlay, reveal, showFlatplan, state, tally } from "/preview/viewer.js";
import { overview } from "./overview.js";
import { askForSettings } from "./settings.js";
import { openSource } from "./source.js";
import { nameOf, sentence } from "./wording.js";

const listed = (findings) => errorsFirst(findings).slice(0, MOST_LISTED);
let marks = [];

// A spot is known by its page's key, so it is shown only for as long as that page is the same.
function placesOf({ spots }) {
  const pages = state.outline?.pages ?? [];
  const places = spots.map(([folio, key, area]) => [pages.findIndex((page) => page.folio === folio && page.key === key), area]);
  return places.filter(([index]) => index >= 0);
}

export function listFindings(findings, isPrint) {
  const more = findings.length > MOST_LISTED ? `; the first ${MOST_LISTED} are listed` : "";
  const heading = `${isPrint ? "Preflight" : "Checks"}: ${tally(findings) || "nothing to mend"}${more}`;
  return el("section", { id: "findings" }, el("h3", {}, heading), el("ol", {}, ...listed(findings).map(item)));
}

function item(finding, n) {
  const { severity, code, message, hint, place } = finding.found;
  function turnToIt() {
    const [place] = placesOf(finding);
    if (!place) return;
    closeProblems();
    showFlatplan(false);
    reveal(...place);
  }
  const ways = [
    finding.spots.length > 0 && button(`Page ${finding.spots[0][0]}`, turnToIt, { icon: "view", kind: "quiet" }),
    button(`${nameOf(place.file)}:${place.line}`, () => openSource(place.file, place.line), { icon: "source", kind: "quiet" }),
    code === "blank-page" && overview.is_issue && button("Page count…", askForSettings, { kind: "quiet" }),
  ];
  return el(
    "li",
    { id: `finding-${n}`, className: severity, tabIndex: -1 },
    el("span", { className: "finding-number", role: "img", ariaLabel: `${severity} ${n + 1}` }, n + 1),
    el("div", {}, el("b", {}, sentence(message)), el("p", { className: "muted" }, hint), el("div", { className: "row" }, ...ways)),
  );
}

export function markFindings(findings) {
  for (const mark of marks) mark.remove();
  const boxes = new Map(); // findings about one thing share its box
  listed(findings).forEach((finding, n) => {
    for (const [index, area] of placesOf(finding)) {
      const [{ severity, message }, key] = [finding.found, String([index, area])];
      if (!boxes.has(key)) boxes.set(key, overlay(index, area, el("div", { className: `finding-mark ${severity}` })));
      const onclick = () => document.getElementById(`finding-${n}`).focus();
      boxes.get(key).append(el("button", { className: `finding-number ${severity}`, title: sentence(message), tabIndex: -1, onclick }, n + 1));
    }
  });
  marks = [...boxes.values()];
}
