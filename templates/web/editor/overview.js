// What the forms and menus know of the magazine: its issues, settings, printers and locked pages.

import { ask } from "./act.js";
import { on } from "/preview/viewer.js";

export let overview = {};
const listeners = [];
let asked = 0;

export const onOverview = (listener) => listeners.push(listener);

export async function refresh() {
  const turn = ++asked;
  const next = await ask("/edit/overview").catch(() => null);
  if (!next || turn !== asked) return;
  overview = next;
  for (const listener of listeners) listener();
}

// A build that follows a change is left the processor.
on("state", ({ building }) => {
  if (!building || !asked) refresh();
});
