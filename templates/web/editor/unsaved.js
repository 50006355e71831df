// Keeps typing that is not yet saved, through a reload, a closed window and a restart of the server.
//
// A piece of typing is `{id, file, digest, base, span, text}`: a file as it was opened, the span of it
// that is being edited unless the whole is, and what is now typed there. It goes at once to the
// browser's storage, and stays there until the server has it on disk.

import { addStatus, button, dialog, el, field, on, state } from "/preview/viewer.js";
import { ask } from "./server.js";
import { nameOf } from "./wording.js";

const SEND_MS = 300;
const RELEASE_MS = 1000; // for the page before a reload to let go of its locks
const HANDED = "#unsaved=";

const pieces = new Map(); // this window's, by id
const timers = new Map();
const releases = new Map();
export const openers = {}; // how to show a piece: one for a `span`, and one for a whole `file`
const inView = new Map(); // the piece that each box or pane shows
let sending = Promise.resolve();
let isStopped = false;

const prefix = () => `unsaved ${state.editor.magazine} `;
const waiting = () => [...pieces.values()].filter((piece) => ![...inView.values()].includes(piece));
const reminder = addStatus(button("", openNext, { id: "unsaved", hidden: true }));
const carryOn = addStatus(button("Carry on at the new address…", handOver, { hidden: true }));

export function showing(where, piece) {
  inView.set(where, piece);
  remind();
}

function remind() {
  reminder.hidden = !waiting().length;
  reminder.textContent = `Unsaved typing in ${nameOf(waiting()[0]?.file ?? "")}`;
  carryOn.hidden = !isStopped || !pieces.size;
}

export const wholeOf = (file) => [...pieces.values()].find((piece) => piece.file === file && !piece.span);

export function keep(piece) {
  piece.id ??= crypto.randomUUID();
  if (!pieces.has(piece.id)) hold(piece.id);
  pieces.set(piece.id, piece);
  store(piece.id, piece);
  remind();
}

export function drop(piece) {
  if (!pieces.delete(piece.id)) return;
  store(piece.id, {}, 0);
  releases.get(piece.id)?.();
  remind();
}

// An empty record stands for one that is to be deleted.
function store(id, record, wait = SEND_MS) {
  const [key, json] = [prefix() + id, JSON.stringify(record)];
  try {
    localStorage.setItem(key, json);
  } catch {
    localStorage.removeItem(key); // it is full, and an older copy would hide the server's
    wait = 0;
  }
  const send = async () => {
    await ask("/edit/unsaved", { id }, JSON.parse(json));
    if (localStorage.getItem(key) === json) localStorage.removeItem(key);
  };
  clearTimeout(timers.get(id));
  timers.set(id, setTimeout(() => (sending = sending.then(send).catch(() => {})), wait));
}

// Takes a piece for this window, unless another window of this run of the server has it.
function hold(id) {
  return new Promise((resolve) => {
    const held = () => new Promise((release) => (releases.set(id, release), resolve(true)));
    const options = { signal: AbortSignal.timeout(RELEASE_MS) };
    navigator.locks.request(location.search + id, options, held).catch(() => resolve(false));
  });
}

export function reopen(piece) {
  keep(piece);
  openers[piece.span ? "span" : "file"](piece);
}

function openNext() {
  if (waiting().length) reopen(waiting()[0]);
}

async function restore(handed) {
  const found = new Map((await ask("/edit/unsaved")).map((piece) => [piece.id, piece]));
  for (const [key, json] of Object.entries(localStorage)) {
    if (key.startsWith(prefix())) found.set(key.slice(prefix().length), JSON.parse(json));
  }
  for (const piece of handed) found.set(piece.id, piece);
  const adopt = async ([id, piece]) => {
    if (typeof piece.text !== "string") return store(id, {}, 0);
    if (!(await hold(id))) return;
    pieces.set(id, piece);
    keep(piece);
  };
  await Promise.all([...found].map(adopt));
  openNext();
}

// What is typed while no server runs is only in this port's storage, so it travels in the address.
async function handOver() {
  const pattern = String.raw`\s*http://(127\.0\.0\.1|localhost):\d+/\?secret=[\w\-]+\s*`;
  const input = el("input", { required: true, pattern, placeholder: "http://127.0.0.1:8642/?secret=…" });
  const agreed = await dialog(
    { title: "Carry on at the new address", buttons: [{ label: "Cancel" }, { label: "Carry on", value: true, kind: "primary" }] },
    el("p", {}, "Your typing is kept. Run hexpress edit again, and paste here the address that it prints."),
    field("Address", input),
  );
  if (!agreed) return;
  const url = new URL(input.value.trim());
  url.hash = HANDED + encodeURIComponent(JSON.stringify([...pieces.values()]));
  location.assign(url);
}

const handed = location.hash.startsWith(HANDED) ? JSON.parse(decodeURIComponent(location.hash.slice(HANDED.length))) : [];
let magazine = null;

on("stopped", () => {
  isStopped = true;
  remind();
});
on("state", ({ editor }) => {
  isStopped = false;
  remind();
  if (magazine === editor.magazine) return;
  magazine = editor.magazine;
  if (handed.length) history.replaceState(null, "", location.search);
  restore(handed.splice(0)).catch(reportError);
});
