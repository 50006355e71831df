// The offer that an empty folder makes, and the Issue menu: other issues, the next, and settings.

import { $, addTool, button, el, field, icon, menu, notice, on, state } from "/preview/viewer.js";
import { act, ask, refused } from "./act.js";
import { bookAd, openAlone, turnTo, uploadAll } from "./adding.js";
import { form, input, select, sideBySide } from "./forms.js";
import { hasReport, openReport } from "./import-report.js";
import { hasMarks, openMarks } from "./marks.js";
import { onOverview, overview } from "./overview.js";
import { askForSettings, OPTIONS } from "./settings.js";
import { chooseFiles, onDrop } from "./uploads.js";
import { nameOf } from "./wording.js";

const show = (path) => ask("/edit/show", {}, { path }).catch(refused);

function magazineFields() {
  const { language, region } = new Intl.Locale(navigator.language).maximize();
  const controls = {
    title: input({ required: true, autofocus: true }),
    paper: select(OPTIONS.paper(), ["US", "CA", "MX"].includes(region) ? "letter" : "a4"),
    theme: select(OPTIONS.theme()),
    language: select(OPTIONS.language(), overview.languages.includes(navigator.language) ? navigator.language : language),
  };
  const { title, paper, theme } = controls;
  const fields = [field("Name", title), field("Paper", paper), sideBySide(field("Theme", theme), field("Language", controls.language))];
  const values = () => Object.fromEntries(Object.entries(controls).map(([key, { value }]) => [key, value]));
  return { fields, request: () => ["StartMagazine", values()] };
}

async function open(files) {
  const all = await uploadAll(files);
  if (all.length === 1 && all[0].kind === "manuscript") return openAlone(all[0]);
  if (all.length === 1 && all[0].refusal) return refused(all[0].refusal);
  return all.length && notice("Start the magazine first", { hint: "Then drop these again. Only one manuscript can be opened by itself.", kind: "warning" });
}

function offer() {
  const { fields, request } = magazineFields();
  const onsubmit = (event) => (event.preventDefault(), act(...request()));
  const card = (tag, properties, name, title, words, ...rest) =>
    el(tag, { className: "card stack", ...properties }, el("h2", {}, icon(name), title), el("p", { className: "muted" }, words), ...rest);
  const here = overview.articles.map((file) => button(nameOf(file), () => show(file), { icon: "source", kind: "quiet" }));
  return el(
    "section",
    { id: "offer", ariaLabel: "Start" },
    el("h2", {}, "There is no magazine in this folder yet"),
    el("p", { className: "muted" }, overview.folder),
    el(
      "div",
      { className: "side-by-side" },
      card("form", { onsubmit }, "view", "Start a magazine", "It begins with a cover and a contents page. All of this can be changed later.", ...fields, button("Start the magazine", null, { type: "submit", kind: "primary" })),
      card(
        "div",
        {},
        "source",
        "Open one manuscript",
        "See a Word file, a web page or plain text as magazine pages. The original is not changed.",
        el("div", { className: "drop-here" }, "Drop it here, or", button("Choose a file…", async () => open(await chooseFiles()))),
        here.length > 0 && el("div", { className: "articles-here" }, el("h3", {}, "Already here"), ...here),
      ),
    ),
  );
}

// A new issue has nothing to look at, so it says what to do.
const invitation = el("p", { id: "invitation", className: "card", hidden: true }, icon("add"), "Drop Word files, photographs and ads on this window, or choose them with Add.");

function startMagazine() {
  const { fields, request } = magazineFields();
  return form({ title: "Start a magazine in this folder", verb: "Start" }, fields, request);
}

function startIssue() {
  const name = input({ value: overview.next_issue, required: true });
  const fields = [field("Volume and number", name, "Such as 28-3. The other issues stay as they are.")];
  return form({ title: "Start the next issue", verb: "Start" }, fields, () => ["StartIssue", { name: name.value }]);
}

async function startStory() {
  const [title, kind] = [input({ required: true }), select([["article", "An article"], ["scenario", "A scenario card"]])];
  const fields = [field("Title", title), field("Kind", kind, "It starts with an example to type over.")];
  const done = await form({ title: "Write a new story", verb: "Start" }, fields, () => ["StartStory", { title: title.value, kind: kind.value }]);
  if (done) turnTo(done.result);
}

function items() {
  const { issues, articles, shown, typed, is_issue: isIssue } = overview;
  const listed = (path, label) => ({ label, checked: path === shown, action: () => show(path) });
  const things = [
    (typed.magazine || isIssue) && { label: "Settings…", action: askForSettings },
    isIssue && { label: "Write a new story…", action: startStory },
    isIssue && { label: "Keep room for an ad…", action: bookAd },
    hasMarks() && { label: "The last proof’s corrections", action: openMarks },
    hasReport() && { label: "The last import’s report", action: openReport },
    typed.magazine && { label: "Start the next issue…", action: startIssue },
    !typed.magazine && !isIssue && { label: "Start a magazine…", action: startMagazine },
  ];
  const others = [...articles.map((file) => listed(file, nameOf(file))), ...issues.toReversed().map((path) => listed(path, `Issue ${nameOf(path)}`))];
  return [...things.filter(Boolean), ...(others.length ? [null, ...others] : [])];
}

const tool = addTool(menu("Issue", items, { id: "issue-menu", icon: "issue" }));
tool.hidden = true;
$("stage").append(invitation);

onOverview(() => {
  const { empty } = state.editor;
  tool.hidden = empty;
  document.body.classList.toggle("offering", empty);
  if (!empty && $("offer")) $("viewport").focus();
  if (!empty) return void $("offer")?.remove();
  document.title = $("title").textContent = "Hexpress";
  if (!$("offer")) $("stage").appendChild(offer()).querySelector("input").focus();
});
on("state", ({ outline, editor }) => {
  invitation.hidden = editor.empty || !outline?.entries.every(({ words, name }) => words === null || name.startsWith("issues/pool/"));
});
onDrop((files) => {
  if (!state.editor.empty) return false;
  open(files);
  return true;
});
