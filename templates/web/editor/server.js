// Talks to the editor's server, and keeps track of which version of each file this window has seen.

import { on, withSecret } from "/preview/viewer.js";

const own = new Map(); // by file: the digests that this window wrote, until the pages catch up
let built = {}; // by file: the digests from which the pages were made
let queue = Promise.resolve();

// Sends "written", with the server's answer.
export const events = new EventTarget();

// Why something was not done. It may have a `conflict`, or name an `encoding` that falls short.
class Refusal extends Error {
  constructor({ message, ...more }) {
    super(message);
    Object.assign(this, more);
  }
}

export const address = (path, query = {}) => withSecret(`${path}?${new URLSearchParams(query)}`);

// Gets JSON, or posts `body`, which is a file or a value for JSON. Throws a Refusal.
export async function ask(path, query = {}, body = undefined) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const options = body === undefined ? {} : { method: "POST", body: sent };
  const answer = await fetch(address(path, query), options).catch(() => {
    throw new Refusal({ message: "the editor has stopped", hint: "Run hexpress edit again." });
  });
  if (answer.ok) return answer.json();
  const isJson = answer.headers.get("Content-Type") === "application/json";
  throw new Refusal(isJson ? await answer.json() : { message: await answer.text() });
}

function seen() {
  return { ...built, ...Object.fromEntries([...own].map(([file, digests]) => [file, digests.at(-1)])) };
}

// Posts to a route that changes files, after any that went before. Throws a Refusal.
export function write(path, query, body) {
  const writing = queue.then(async () => {
    try {
      const answer = await ask(path, query, typeof body === "function" ? body() : body);
      for (const [file, digest] of Object.entries(answer.digests)) {
        own.set(file, [...(own.get(file) ?? [built[file]]), digest]);
      }
      events.dispatchEvent(new CustomEvent("written", { detail: answer }));
      return answer;
    } catch (refusal) {
      own.delete(refusal.conflict?.file);
      throw refusal;
    }
  });
  queue = writing.catch(() => {});
  return writing;
}

// Posts an action, and throws a Refusal. `digests` stand in for those of the pages in view.
export function attempt(action, fields, digests = {}) {
  const request = { action, ...fields };
  return write("/edit/act", {}, () => ({ request, seen: { ...seen(), ...digests } }));
}

on("state", ({ editor }) => {
  built = editor.digests;
  // The pages are behind only while they show an earlier one of this window's own versions.
  for (const [file, digests] of own) {
    const isBehind = (built[file] ?? "") !== digests.at(-1) && digests.includes(built[file]);
    if (!isBehind) own.delete(file);
  }
});
