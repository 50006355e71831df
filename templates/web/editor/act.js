// Carries out an action. If it cannot be done as asked, says why, and offers a way on.

import { dialog, el, notice } from "/preview/viewer.js";
import { differencesOf, showVersions } from "./versions.js";
import { attempt } from "./server.js";
import { nameOf, sentence } from "./wording.js";

export { address, ask, attempt, events, write } from "./server.js";

// Tells the user why something was not done. Returns null, for the caller to pass on.
export function refused({ message, hint }) {
  notice(sentence(message), { hint, kind: "error" });
  return null;
}

// Posts an action. The answer is null if it was not done, and the user then knows why.
export async function act(action, fields, digests = {}) {
  try {
    return await attempt(action, fields, digests);
  } catch (refusal) {
    const mend = refusal.conflict ? confirmAnyway : refusal.encoding ? offerUtf8 : refused;
    const now = await Promise.resolve(mend(refusal)).catch(refused);
    return now ? act(action, fields, { ...digests, ...now }) : null;
  }
}

// Shows what an action would do to a file that has changed. Returns its digest, to go on.
async function confirmAnyway({ conflict }) {
  const { file, digest } = conflict;
  const goOn = await showVersions({
    file,
    story: "Another program or window has saved it since these pages were made. Nothing has been written.",
    headings: ["The file now", "With your change"],
    differences: await differencesOf(conflict),
    buttons: [{ label: "Leave it", kind: "primary" }, { label: "Make my change too", value: true }],
  });
  return goOn && { [file]: digest };
}

// Offers to change a file's encoding. Returns the new digests if that was done.
export async function offerUtf8({ encoding: { file, character, digest } }) {
  const buttons = [{ label: "Go back" }, { label: "Save as UTF-8", value: true, kind: "primary" }];
  const agreed = await dialog(
    { title: `${nameOf(file)} needs UTF-8 for “${character}”`, buttons },
    el("p", {}, "The file is in an old encoding, which has few letters and is easily misread. UTF-8 has every letter and sign, and Word, Excel and Notepad all read it."),
    el("p", { className: "muted" }, "No word in the file changes, and Undo takes this back."),
  );
  return agreed && (await attempt("SaveAsUtf8", { file }, { [file]: digest })).digests;
}
