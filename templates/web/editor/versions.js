// Shows two versions of a file side by side, where they differ, and asks what to do.

import { count, dialog, el } from "/preview/viewer.js";
import { ask } from "./server.js";
import { nameOf } from "./wording.js";

const LISTED = 200; // differences
const NEAR = 8; // words that are shown on each side of one

// In a long paragraph, the difference would otherwise be out of sight.
function shortened(run, isFirst, isLast) {
  const words = run.match(/\s*\S+\s*/g) ?? [];
  if (words.length <= 3 * NEAR) return run;
  return [...words.slice(0, isFirst ? 0 : NEAR), "… ", ...(isLast ? [] : words.slice(-NEAR))].join("");
}

// A version comes in runs of words: first some that both have, then some that only it has, and so on.
function marked(runs) {
  if (!runs.join("")) return el("td", { className: "muted" }, "Nothing");
  return el("td", {}, ...runs.map((run, n) => (n % 2 ? el("mark", {}, run) : shortened(run, n === 0, n >= runs.length - 2))));
}

// Where the two versions of a refusal's `conflict` differ. There are none to show unless both are text.
export async function differencesOf({ file, theirs, mine }) {
  if (theirs === null || mine === null) return [];
  return (await ask("/edit/compare", {}, { file, theirs, text: mine })).differences;
}

// Resolves as `dialog` does.
export function showVersions({ file, story, headings, differences, buttons }) {
  const heads = ["Line", ...headings].map((text) => el("th", { scope: "col" }, text));
  const rows = differences.slice(0, LISTED).map(({ line, theirs, mine }) => {
    return el("tr", {}, el("th", { scope: "row" }, line), marked(theirs), marked(mine));
  });
  const table = el("table", { className: "versions" }, el("thead", {}, el("tr", {}, ...heads)), el("tbody", {}, ...rows));
  const more = differences.length - rows.length;
  return dialog(
    { title: `${nameOf(file)} has changed`, wide: rows.length > 0, buttons },
    el("p", {}, story),
    rows.length > 0 && table,
    more > 0 && el("p", { className: "muted" }, `And ${count(more, "more difference")}.`),
  );
}
