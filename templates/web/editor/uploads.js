// Takes the files that are dropped on the window or chosen from disk, and sends them to the server.

import { ask } from "./act.js";
import { overview } from "./overview.js";
import { addStatus, el, spotAt } from "/preview/viewer.js";

const TEXTS = /\.(docx|html?|md|markdown|txt)$/i;
const takers = [];
const doing = el("span");
const bar = el("progress", { ariaLabel: "Files read" });
const status = addStatus(el("span", { className: "uploading", role: "status", hidden: true }, doing, bar));

// A listener gets the files and the spot or null, and returns true if it takes them.
// The latest is asked first, and one that takes anything should come `last`.
export function onDrop(listener, { last } = {}) {
  takers[last ? "push" : "unshift"](listener);
}

// Resolves with the files that the user picks, which may be none.
export function chooseFiles(options) {
  return new Promise((resolve) => {
    const input = el("input", { type: "file", ...options, oncancel: () => resolve([]) });
    input.onchange = () => resolve([...input.files]);
    input.click();
  });
}

// Resolves with what the server made of each file, in order: an upload, or `{name, refusal}`.
export async function upload(files) {
  const batch = crypto.randomUUID();
  const made = new Map();
  // Manuscripts go last, so that they find the pictures that came with them.
  for (const file of files.toSorted((one, other) => TEXTS.test(one.name) - TEXTS.test(other.name))) {
    doing.textContent = `Reading ${file.name}…`;
    Object.assign(bar, { max: files.length + 1, value: made.size + 1 });
    status.hidden = false;
    made.set(file, await send(file, batch).catch((refusal) => ({ name: file.name, refusal })));
  }
  status.hidden = true;
  return files.map((file) => made.get(file));
}

async function send(file, batch) {
  // A browser would send all of it before it listened to the server's refusal.
  if (file.size > overview.largest_upload) {
    throw { message: `${file.name} is larger than ${overview.largest_upload / 1e6} MB`, hint: "Ask for a smaller file." };
  }
  await file.slice(0, 1).arrayBuffer().catch(() => {
    throw { message: `${file.name} cannot be read`, hint: "If it is a folder, open it and drop the files that are in it." };
  });
  return ask("/edit/uploads", { name: file.name, batch }, file);
}

const hasFiles = (event) => event.dataTransfer.types.includes("Files");
const isBusy = () => Boolean(document.querySelector("dialog[open]"));
const showDropping = (is) => document.body.classList.toggle("dropping-files", is);

function accept(event) {
  if (!hasFiles(event)) return;
  event.preventDefault(); // or the browser would leave the editor to show the file
  event.dataTransfer.dropEffect = isBusy() ? "none" : "copy";
  showDropping(!isBusy());
}

// Both, since a new build can change the element under the pointer just before the drop.
addEventListener("dragenter", accept);
addEventListener("dragover", accept);
addEventListener("dragleave", (event) => event.relatedTarget || showDropping(false));
addEventListener("pointermove", () => showDropping(false)); // a drag that is given up may not say so
addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  showDropping(false);
  const [files, spot] = [[...event.dataTransfer.files], spotAt(event.clientX, event.clientY)];
  if (files.length && !isBusy()) takers.some((take) => take(files, spot) === true);
});
