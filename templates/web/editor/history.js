// Undo and Redo. The server keeps the history, so every window shares it.

import { addKey, addTool, button, notice, on } from "/preview/viewer.js";
import { events, refused, write } from "./act.js";
import { differencesOf, showVersions } from "./versions.js";

const WAYS = {
  undo: { word: "Undo", done: "Undone", keys: ["Ctrl+Z"] },
  redo: { word: "Redo", done: "Redone", keys: ["Ctrl+Y", "Ctrl+Shift+Z"] },
};
let steps = {}; // for each way, the `{id, label}` of its next step, if it has one

function show(editor) {
  if (editor.written < steps.written) return; // sent before a write whose answer came first
  steps = editor;
  for (const [way, { word, keys, control }] of Object.entries(WAYS)) {
    if (!steps[way]) control.blur(); // a disabled button that has the focus swallows keys
    control.disabled = !steps[way];
    control.ariaLabel = steps[way] ? `${word} ${steps[way].label}` : `Nothing to ${way}`;
    control.title = `${control.ariaLabel} (${keys[0]})`;
  }
}

async function reverse(way) {
  // The step is named when its turn comes, so that keys pressed quickly each take one.
  const request = (skip) => () => ({ id: steps[way]?.id ?? "", redo: way === "redo", skip });
  try {
    const { label } = await write("/edit/reverse", {}, request(false));
    notice(`${WAYS[way].done}: ${label}`);
  } catch (refusal) {
    if (!refusal.conflict) return steps[way] && refused(refusal);
    const step = request(true)();
    if (await askToSkip(way, refusal.conflict)) await write("/edit/reverse", {}, step).catch(refused);
  }
}

async function askToSkip(way, conflict) {
  const differences = (await differencesOf(conflict).catch(refused)) ?? [];
  return showVersions({
    file: conflict.file,
    story: `To ${way} “${steps[way].label}” would wipe out what another program has done to the file since, so nothing has been written. Skip this step to reach the others.`,
    headings: ["The file now", `After ${WAYS[way].word}`],
    differences,
    buttons: [{ label: "Skip this step", value: true }, { label: "Leave it", kind: "primary" }],
  });
}

for (const [way, each] of Object.entries(WAYS)) {
  const action = () => reverse(way); // even with no step: a write that is under way may leave one
  each.control = addTool(button(each.word, action, { icon: way, bare: true, id: way }), "history");
  addKey(each.keys, each.word, action);
}
on("state", ({ editor }) => show(editor));
events.addEventListener("written", ({ detail }) => show(detail.editor));
