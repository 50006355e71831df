// The forms of settings: the magazine's and the issue's, and a printer's.

import { button, el, field } from "/preview/viewer.js";
import { form, input, select, sideBySide } from "./forms.js";
import { overview } from "./overview.js";
import { chooseFiles, upload } from "./uploads.js";
import { capital } from "./wording.js";

const languageNames = new Intl.DisplayNames("en", { type: "language", style: "short" });

export const OPTIONS = {
  paper: () => Object.entries(overview.papers).map(([name, size]) => [name, `${capital(name)} (${size.replace(/(in|mm) x (.*)\1/, " × $2 $1")})`]),
  theme: () => overview.themes.map((name) => [name, capital(name)]),
  language: () => overview.languages.map((tag) => [tag, languageNames.of(tag)]),
};

// The fields of some keys. Only those that the user changes are sent.
function fieldsOf(typed) {
  const controls = {};
  const made = (key, label, control, hint) => {
    controls[key] = { control, was: control.value };
    return field(label, control, hint);
  };
  return {
    text: (key, label, properties, hint) => made(key, label, input({ value: typed[key], ...properties }), hint),
    // A value that was typed by hand stays on offer.
    list(key, label, options, usual) {
      const value = typed[key] || usual;
      return made(key, label, select(options.some(([each]) => each === value) ? options : [[value, value], ...options], value));
    },
    changed() {
      const changes = Object.entries(controls).filter(([, { control, was }]) => control.value !== was);
      return Object.fromEntries(changes.map(([key, { control }]) => [key, control.value]));
    },
  };
}

export function askForSettings() {
  const { typed } = overview;
  const [magazine, issue] = [fieldsOf(typed.magazine), fieldsOf(typed.issue)];
  const lines = el("textarea", { rows: 3, className: "prose", value: typed.cover_lines?.join("\n") ?? "" });
  const linesWere = lines.value;
  const part = (title, ...fields) => el("section", { className: "stack", ariaLabel: title }, el("h3", {}, title), ...fields);
  const ofIssue = typed.issue && part(
    "This issue",
    sideBySide(issue.text("date", "Date", { placeholder: "Such as May 2027" }), issue.text("price", "Price")),
    sideBySide(issue.text("title", "Subject"), issue.text("extent", "Page count", { placeholder: "As many as it needs", inputMode: "numeric" })),
    field("Cover lines", lines, "One to a line. Leave it empty to have the longest stories’ titles. For a picture, drop one on the cover."),
  );
  const ofMagazine = typed.magazine && part(
    "Every issue",
    magazine.text("title", "Magazine’s name", { required: true }),
    magazine.text("tagline", "Line under the name"),
    sideBySide(
      magazine.list("paper", "Paper", OPTIONS.paper(), "letter"),
      magazine.list("columns", "Columns", ["1", "2", "3", "4"].map((n) => [n, n]), "3"),
    ),
    sideBySide(magazine.list("theme", "Theme", OPTIONS.theme(), "default"), magazine.list("language", "Language", OPTIONS.language(), "en-US")),
  );
  return form({ title: "Settings", verb: "Save", wide: Boolean(ofIssue && ofMagazine) }, [el("div", { className: "side-by-side parts" }, ofIssue, ofMagazine)], () => [
    "SetSettings",
    { magazine: magazine.changed(), issue: issue.changed(), cover_lines: lines.value === linesWere ? null : lines.value.split("\n") },
  ]);
}

export function askForPrinter(printer) {
  const [typed, now] = [overview.typed.printers[printer], overview.printers[printer]];
  const keys = fieldsOf({ ...typed, marks: "", separate_cover: "" });
  const yesNo = (key, label, yes, no) => keys.list(key, label, [["yes", yes], ["no", no]], now[key] ? "yes" : "no");
  const bleed = `${+((now.bleed * 25.4) / 72).toFixed(1)}mm`;
  const profileName = el("span", {}, typed.profile || "FOGRA39, for coated paper in Europe");
  let profile = null;
  async function chooseProfile() {
    const [chosen] = await chooseFiles({ accept: ".icc,.icm" });
    profile = chosen ?? profile;
    if (profile) profileName.textContent = profile.name;
  }
  const children = [
    el("p", { className: "muted" }, "Your printer’s file specifications give these. An empty box keeps the usual value."),
    sideBySide(keys.text("bleed", "Bleed", { placeholder: bleed }), yesNo("marks", "Crop marks", "Yes", "No")),
    sideBySide(
      keys.text("page_multiple", "Pages in multiples of", { placeholder: now.page_multiple }),
      keys.text("ink_limit", "Ink limit", { placeholder: `${now.ink_limit}%` }),
    ),
    sideBySide(yesNo("separate_cover", "Cover", "In a file of its own", "With the other pages"), keys.text("spine", "Spine", { placeholder: "Such as 4mm" })),
    now.colour !== "rgb" &&
      el("div", { className: "field" }, el("span", {}, "Colour profile"), el("div", { className: "heading" }, profileName, button("Choose a profile…", chooseProfile))),
  ];
  return form({ title: `Settings of the printer ${printer}`, verb: "Save" }, children, async () => {
    const [got] = profile ? await upload([profile]) : [{ id: "" }];
    if (got.refusal) throw got.refusal;
    return ["SetSettings", { printer, printing: keys.changed(), profile: got.id }];
  });
}
