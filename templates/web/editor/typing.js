// What the box on the page and the source pane share: their keys, and saving what was typed.

import { addKey, dialog, el, notice } from "/preview/viewer.js";
import { ask, attempt, offerUtf8, refused } from "./act.js";
import { emphasise } from "./emphasis.js";
import { drop, keep, reopen } from "./unsaved.js";
import { showVersions } from "./versions.js";
import { nameOf } from "./wording.js";

export const MARKS = [
  { label: "Bold", mark: "**", key: "Ctrl+B" },
  { label: "Italic", mark: "*", key: "Ctrl+I" },
];

const places = new Map(); // by element: its text `area`, and how to `save` and `leave` it
const here = () => [...places].find(([element]) => element.contains(document.activeElement))?.[1];

export function takeKeys(element, place) {
  places.set(element, place);
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    event.preventDefault();
    place.leave();
  });
}

for (const { label, mark, key } of MARKS) {
  addKey(key, label, () => emphasise(here().area, mark), { typing: true, when: here });
}
// With none open it does nothing, since every other change is saved as it is made.
const saveOpen = () => [...places].forEach(([element, place]) => element.hidden || place.save());
addKey(["Ctrl+S", "Ctrl+Enter"], "Save the typing", () => (here()?.save ?? saveOpen)(), { typing: true });

// Saves a piece of typing. Returns whether it is settled: written, or given up by the user.
export async function save(piece) {
  const { file, digest, span } = piece;
  try {
    return await settle(piece, { file, digest, span, text: piece.text.toWellFormed() });
  } catch (refusal) {
    return Boolean(refused(refusal));
  }
}

async function settle(piece, fields) {
  try {
    await attempt("SaveText", fields, { [piece.file]: fields.digest });
    drop(piece);
    return true;
  } catch (refusal) {
    if (refusal.encoding) {
      const digest = (await offerUtf8(refusal))?.[piece.file];
      if (digest && fields.digest === piece.digest) keep(Object.assign(piece, { digest }));
      return Boolean(digest) && settle(piece, { ...fields, digest });
    }
    if (refusal.conflict?.digest === "") return writeAgain(piece);
    if (typeof refusal.conflict?.theirs !== "string") throw refusal;
    return reconcile(piece, refusal.conflict);
  }
}

async function writeAgain(piece) {
  const { file, base, span, text } = piece;
  const agreed = await dialog(
    { title: `${nameOf(file)} has gone`, buttons: [{ label: "Go back" }, { label: "Write it again", value: true, kind: "primary" }] },
    el("p", {}, `It was moved, renamed or deleted while you were typing. It can be written again as ${file}, with your typing.`),
  );
  if (!agreed) return false;
  const { mine } = await ask("/edit/compare", {}, { file, theirs: base, base, span, text: text.toWellFormed() });
  return settle(piece, { file, digest: "", text: mine });
}

async function reconcile(piece, { file, digest, theirs }) {
  const { base, span, text } = piece;
  const { differences, mine, both } = await ask("/edit/compare", {}, { file, theirs, base, span, text: text.toWellFormed() });
  if (!differences.length) return settle(piece, { file, digest, text: mine });
  const clash = mine !== both;
  const choice = await showVersions({
    file,
    story: `Another program or window saved it while you were typing, so nothing has been written. ${
      clash ? "You both changed the same lines. “Keep both” puts yours under theirs." : "You changed different lines, so both changes can stand."
    }`,
    headings: ["The file now", "Your version"],
    differences,
    buttons: [
      { label: "Go back" },
      { label: "Discard mine", value: "theirs", kind: "danger" },
      ...(clash ? [{ label: "Use my lines", value: "mine" }] : []),
      { label: "Keep both", value: "both", kind: "primary" },
    ],
  });
  if (choice === "theirs") {
    discard(piece);
    return true;
  }
  return Boolean(choice) && settle(piece, { file, digest, text: { mine, both }[choice] });
}

export function discard(piece) {
  drop(piece);
  const restore = { label: "Bring it back", run: () => reopen({ ...piece, id: undefined }) };
  const said = notice(`Your typing in ${nameOf(piece.file)} was given up`, { kind: "warning", action: restore });
  addEventListener("input", () => said.remove(), { once: true }); // or it would seem to be of the new typing
}
