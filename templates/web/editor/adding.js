// Adds the files that are dropped or chosen: asks where each belongs, and then shows it there.

import * as viewer from "/preview/viewer.js";
import { act, address, refused } from "./act.js";
import { form, input, select, sideBySide, trouble } from "./forms.js";
import { showReports } from "./import-report.js";
import { showMarks } from "./marks.js";
import { onOverview, overview } from "./overview.js";
import { chooseFiles, onDrop, upload } from "./uploads.js";
import { sizeName } from "./wording.js";

const { count, el, field } = viewer;
const COVERS = { back: "On the back cover", inside_front: "Inside the front cover", inside_back: "Inside the back cover" };
const QUOTED = 36; // characters by which a paragraph is known
const KEY = /^\s*[a-z_-]+:\s/; // a line of front matter, such as a headline's
let awaited = null; // the story or ad to turn to, once it is on a page

export function turnTo(name) {
  awaited = name;
  turn();
}

function turn() {
  const index = viewer.state.outline?.pages.findIndex((page) => page.stories.includes(awaited)) ?? -1;
  if (index < 0) return;
  awaited = null;
  viewer.goTo(index);
}

const storiesNow = () => (viewer.state.outline?.entries ?? []).filter(({ words }) => words !== null);

// The story and paragraph at a spot, or else the first that are on the page in view.
async function whereabouts(spot) {
  const page = spot?.page ?? viewer.state.outline?.pages[viewer.current()];
  const isStory = (name) => storiesNow().some((story) => story.name === name);
  const [x, y, width, height] = page?.frames.findLast((_, n) => isStory(page.frame_stories[n])) ?? [];
  let origin = spot && !viewer.isFlat() && (await viewer.originAt(spot));
  const isAimed = isStory(origin?.file);
  if (!isAimed) origin = width && (await viewer.originAt({ page, x: x + width / 2, y: y + height / 2 }));
  const story = isStory(origin?.file) ? origin.file : page?.stories.find(isStory);
  const paragraph = story && origin?.file === story && !KEY.test(origin.quoted) ? origin : null;
  const digests = paragraph ? { [story]: viewer.state.editor.digests[story] } : {};
  const under = viewer.storyAt(spot);
  const ad = overview.ads.find(({ key }) => key.replace(/#\d+$/, "") === under);
  return { story, paragraph, ad, digests, isAimed, isDropped: Boolean(spot), isCover: page?.stories.includes("cover") };
}

// The uploads that are not already part of a manuscript among them.
export async function uploadAll(files) {
  const all = await upload(files);
  return all.filter(({ name }) => !all.some(({ brings }) => brings?.includes(name)));
}

export async function openAlone(manuscript) {
  const done = await act("OpenManuscript", { upload: manuscript.id });
  if (done) showReports([manuscript], done.result);
}

async function add(files, spot) {
  if (!files.length) return;
  const [here, read] = await Promise.all([whereabouts(spot), uploadAll(files)]);
  const { proofs, all } = Object.groupBy(read, ({ kind }) => (kind === "proof" ? "proofs" : "all"));
  if (proofs) showMarks(proofs);
  if (!all) return;
  const manuscripts = all.filter(({ kind }) => kind === "manuscript");
  for (const each of all) each.refusal ??= outOfPlace(each, all);
  const usable = all.filter(({ refusal }) => !refusal);
  if (all.length === 1 && all[0].refusal) return void refused(all[0].refusal);
  if (!usable.length) return void viewer.dialog({ title: "Nothing was added" }, ...all.map(({ refusal }) => trouble(refusal)));
  if (!overview.is_issue && usable[0].kind === "manuscript") return void openAlone(usable[0]);

  const fresh = overview.is_issue ? manuscripts.map(({ id, name }) => ({ name: id, title: name })) : [];
  const context = { here, fresh, stories: [...storiesNow(), ...fresh], pictures: usable.filter(({ kind }) => kind === "picture") };
  const rows = usable.map((each) => (each.kind === "manuscript" ? storyRow : pictureRow)(each, context));
  const request = () => {
    const fields = { stories: [], figures: [], ads: [], arrivals: [] };
    for (const row of rows) row.fill(fields);
    return ["AddFiles", fields, fields.figures.some(({ line }) => line) ? here.digests : {}];
  };
  const left = all.filter(({ refusal }) => refusal).map(({ refusal }) => trouble(refusal));
  const what = usable.length === 1 ? usable[0].name : count(usable.length, "file");
  const children = [...left, ...rows.map((row) => row.element)];
  const needsNothing = all.length === manuscripts.length;
  const done = await (needsNothing ? act(...request()) : form({ title: `Add ${what}`, verb: "Add", wide: true }, children, request));
  if (!done) return;
  const [, { stories, figures, ads, arrivals, cover_art }] = request();
  const shown = [...stories, ...ads, ...arrivals][0]?.upload ?? figures.find(({ line }) => !line)?.story ?? (cover_art && "cover");
  if (shown) turnTo(done.result[shown] ?? shown);
  if (fresh.length) showReports(manuscripts, done.result);
  viewer.notice(`Added ${what}`, { kind: "good" });
  warnOfLocks([...stories, ...ads]);
}

// Locked pages make no room, so what is added among them lands far off.
function warnOfLocks(added) {
  const locked = viewer.state.outline?.pages.filter(({ folio }) => overview.locked.includes(folio)) ?? [];
  if (!added.some(({ after }) => locked.some((page) => page.stories.includes(after)))) return;
  const hint = "Release that story’s pages under Lock, and those after it if it needs more room.";
  viewer.notice("The story that it follows is locked, so it cannot go there yet", { hint, kind: "warning" });
}

function outOfPlace({ name, kind }, all) {
  if (kind === "profile") {
    return { message: `${name} is a printer’s colour profile`, hint: "Choose it under Make PDF, in the printer’s settings." };
  }
  if (kind === "manuscript" && !overview.is_issue && all.length > 1) {
    return { message: `${name} was not opened`, hint: "Drop it by itself. To put stories together, start a magazine from the Issue menu." };
  }
  return undefined;
}

function row(upload, facts, ...fields) {
  const look = upload.thumbnail
    ? el("img", { src: address(`/edit/uploads/${upload.id}.jpg`), alt: "" })
    : viewer.icon(upload.kind === "picture" ? "picture" : "source");
  const name = el("p", {}, el("b", {}, upload.name), " ", el("span", { className: "muted" }, facts));
  return el(
    "div",
    { className: "new-file", role: "group", ariaLabel: upload.name },
    el("div", { className: "new-file-look" }, look),
    el("div", { className: "stack" }, name, ...fields),
  );
}

// Nothing can follow a filler, or a story of the insert.
function placesAfter(fresh = []) {
  const stories = [...storiesNow().filter(({ name }) => overview.listed.includes(name)), ...fresh];
  return [["", "At the end of the issue"], ...stories.map(({ name, title }) => [name, `After “${title}”`])];
}

function storyRow(upload, { here }) {
  const after = select(placesAfter(), here.isDropped ? here.story : "");
  const facts = count(upload.words, "word") + (upload.pictures ? `, ${count(upload.pictures, "picture")}` : "");
  return {
    element: row(upload, facts, sideBySide(field("Place", after))),
    fill: ({ stories }) => stories.push({ upload: upload.id, after: after.value }),
  };
}

// The bookings that a picture could be the art of: any that is due, and the one that it was dropped on.
const openTo = (here) => overview.ads.filter((ad) => ad.is_due || ad.key === here.ad?.key);

// What a picture is most likely for.
function likelyUse(upload, { here, fresh, stories, pictures }) {
  const photographs = pictures.filter(({ format }) => format !== "pdf");
  const due = overview.ads.filter((ad) => ad.is_due);
  const fits = ({ size }) => pictures.length === 1 && upload.ad.is_sure && upload.ad.size === size;
  const aimedAt = pictures.length === 1 && here.ad?.is_due && here.ad;
  const booked = aimedAt || (due.find(({ name }) => name.toLowerCase() === upload.name.toLowerCase()) ?? due.find(fits));
  if (booked) return booked.key;
  if (overview.is_issue && upload.format === "pdf") return "ad";
  if (here.isAimed) return here.paragraph ? "paragraph" : here.story;
  if (fresh.length) return fresh[0].name;
  if (here.isCover && upload === photographs[0] && photographs.length === 1) return "cover";
  return here.paragraph && photographs.length < 2 ? "paragraph" : (here.story ?? stories[0]?.name ?? "");
}

function pictureRow(upload, context) {
  const { here, stories } = context;
  const words = here.paragraph?.quoted.trim() ?? "";
  const uses = [
    !stories.length && ["", "Choose…"],
    here.paragraph && ["paragraph", `A picture after “${words.slice(0, QUOTED)}${words.length > QUOTED ? "…" : ""}”`],
    ...stories.map(({ name, title }) => [name, `A picture in “${title}”`]),
    overview.is_issue && ["cover", "The front cover’s picture"],
    overview.is_issue && ["ad", "An ad"],
    ...openTo(here).map(({ key, name, size, is_due }) => [key, `${is_due ? "The ad that is due" : "New art for the ad"}: ${name}, ${sizeName(size).toLowerCase()}`]),
  ];
  const use = select(uses.filter(Boolean), likelyUse(upload, context), { required: true, className: "use" });
  const [caption, credit] = [input({ autofocus: true, placeholder: "What it shows" }), input({ placeholder: "Whose it is" })];
  const ad = adFields(upload, context);
  const figure = [field("Caption", caption), field("Credit", credit)];
  const booking = () => openTo(here).find(({ key }) => key === use.value);
  const showFields = () => {
    for (const part of figure) part.hidden = Boolean(booking()) || ["ad", "cover", ""].includes(use.value);
    for (const part of ad.parts) part.hidden = use.value !== "ad";
    ad.size.required = use.value === "ad";
  };
  use.onchange = showFields;
  showFields();
  function fill(fields) {
    if (booking()) return fields.arrivals.push({ upload: upload.id, key: use.value, replaces: !booking().is_due });
    if (use.value === "ad") return fields.ads.push(ad.entry());
    if (use.value === "cover" && fields.cover_art) throw { message: "The front cover takes one picture" };
    if (use.value === "cover") return (fields.cover_art = upload.id);
    const place = use.value === "paragraph" ? { story: here.story, line: here.paragraph.line } : { story: use.value };
    return fields.figures.push({ upload: upload.id, ...place, caption: caption.value, credit: credit.value });
  }
  const [advertiser, place, ...more] = ad.parts;
  const facts = upload.measures + (upload.pages > 1 ? `, ${upload.pages} pages` : "");
  return { element: row(upload, facts, sideBySide(field("Add as", use), ...figure, advertiser, place), ...more), fill };
}

// With no upload, they are for an ad whose art has not come.
function adFields(upload, { here, fresh }) {
  const { size: nearest, bleed: bleeds, is_sure: isSure } = upload?.ad ?? {};
  const sizes = overview.ad_sizes.map((size) => [size, sizeName(size)]);
  const size = select([["", "Choose…"], ...sizes], isSure ? nearest : "");
  const [advertiser, bleed] = [input({ autofocus: true }), input({ type: "checkbox", checked: isSure && bleeds })];
  const place = select([...placesAfter(fresh), ...Object.entries(COVERS)], here.story);
  const verdict = isSure
    ? "It is this size on the rate card."
    : upload && `${upload.format === "pdf" ? "No size on the rate card is the same" : "Only a PDF says what size it is"}. The nearest is ${sizeName(nearest)}.`;
  const runsOff = field("It runs off the page", bleed);
  size.onchange = () => (runsOff.hidden = ["", "full", "spread"].includes(size.value));
  size.onchange();
  function entry() {
    const where = place.value in COVERS ? { cover: place.value } : { after: place.value };
    return { upload: upload?.id ?? "", size: size.value, bleed: bleed.checked, advertiser: advertiser.value, ...where };
  }
  const parts = [field("Advertiser", advertiser), field("Place", place), sideBySide(field("Size", size, verdict), runsOff)];
  return { parts, size, entry };
}

export async function bookAd() {
  const { parts, size, entry } = adFields(null, { here: await whereabouts(null), fresh: [] });
  size.required = true;
  const about = el("p", { className: "muted" }, "A box stands in for it. When its PDF comes, drop that on the window.");
  const done = await form({ title: "Keep room for an ad", verb: "Keep room" }, [about, ...parts], () => ["AddFiles", { ads: [entry()] }]);
  if (!done) return;
  turnTo(done.result[""]);
  warnOfLocks([entry()]);
}

const choose = async () => add(await chooseFiles({ multiple: true }), null);
const tool = viewer.button("Add", choose, { id: "add", icon: "add", key: "A", hidden: true });
const isReady = () => !tool.hidden;

viewer.addTool(tool);
viewer.addKey("A", "Add a manuscript, a picture or an ad", choose, { when: isReady });
viewer.on("pages", () => void turn());
onOverview(() => (tool.hidden = viewer.state.editor.empty));
onDrop((files, spot) => {
  if (!isReady()) return false;
  add(files, spot);
  return true;
}, { last: true });
