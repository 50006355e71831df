// The settings of one story or ad of the running order, holding it over, and taking it out.

import { ask, refused } from "./act.js";
import { arrangement, AUTOMATIC, carryOut, controlsFor, folio, group, named } from "./arranging.js";
import { select } from "./forms.js";
import { sentence, sizeName } from "./wording.js";
import { button, dialog, el, field } from "/preview/viewer.js";

const STARTS = [AUTOMATIC, ["new-page", "On a new page"], ["right", "On a right-hand page"], ["left", "On a left-hand page"], ["run-on", "Under the piece before it"]];
const OPENERS = [AUTOMATIC, ["compact", "Compact"], ["regular", "Regular"], ["grand", "Grand"]];

const titleOf = (file) => arrangement.entries.find(({ name }) => name === file)?.title ?? file;

// What holds an entry to its page, whatever its place in the running order.
export function whyStill({ title, locked, settings: { on_page: page, near, backs } }) {
  if (locked) return `${title} is on a locked page. Release that first.`;
  if (page) return `${title} is pinned to page ${page}. Empty its “On page” to free it.`;
  if (near) return `${title} has to be near ${titleOf(near)}. Set its “Near” to Anywhere to free it.`;
  return backs && `${title} is printed on the back of ${titleOf(backs)}.`;
}

// `step`, if it can be moved, takes it one place up or down.
export function entryControls(form, entry, step) {
  const judge = (same) => {
    const now = arrangement.entries.find(({ key }) => key === entry.key);
    const why = (now?.locked && whyStill(now)) || "It was already like that.";
    if (same) return [["That is saved, but the pages are the same.", why]];
    return now?.pages.length && now.pages[0] !== entry.pages[0] ? [[`It now starts on page ${folio(now.pages[0])}.`]] : [];
  };
  const set = (key, value) => {
    if (key === "opener") return carryOut(form, key, "SetOpener", { file: entry.name, opener: value }, judge);
    carryOut(form, key, "SetEntry", { key: entry.key, settings: { [key]: value } }, judge);
  };
  const made = controlsFor(entry.settings, set);
  const onCover = entry.part && entry.part !== "insert";
  const rows = onCover ? [] : ({ story, placeholder, ad }[entry.kind]?.(made, entry) ?? []);
  const takeOut = () =>
    carryOut(form, "gone", "TakeOutAd", { key: entry.key }, () => [[`${entry.title} is out of the issue.`, "Its file is kept."]]);
  const buttons = [
    step && named("up", button("Move up", () => step(-1), { icon: "up", bare: true, key: "Alt+ArrowUp" })),
    step && named("down", button("Move down", () => step(1), { icon: "down", bare: true, key: "Alt+ArrowDown" })),
    entry.kind === "story" && named("hold", button("Hold over…", () => holdOver(form, entry))),
    entry.kind === "ad" && named("out", button("Take out", takeOut, { kind: "danger" })),
  ];
  const none = !buttons.some(Boolean) && el("p", { className: "muted" }, "The cover always comes first.");
  const label = `Settings of ${entry.title}`;
  return el("div", { className: "entry-settings", role: "group", ariaLabel: label }, ...rows, group("order gone", ...buttons), none);
}

function story({ list, text }, { settings }) {
  const openers = settings.opener === "design" ? [["design", "A designer's own"]] : OPENERS;
  return [
    group("start", list("start", "Starts", STARTS)),
    group("opener", list("opener", "Opener", openers)),
    group("pages on_page", text("pages", "Number of pages"), text("on_page", "On page")),
  ];
}

function placeholder({ list, text }) {
  return [
    group("start", list("start", "Starts", STARTS)),
    group("length on_page", text("length", "Pages to keep"), text("on_page", "On page")),
  ];
}

function ad({ list, buttons, text, tick }, { settings: { size = "full" } }) {
  const sizes = arrangement.sizes.map((each) => [each, sizeName(each)]);
  const stories = arrangement.entries.filter(({ kind }) => kind === "story").map(({ name, title }) => [name, title]);
  const [isPart, isSingle] = [size !== "full" && size !== "spread", size !== "spread"];
  return [
    group("size on_page", list("size", "Size", sizes, size), text("on_page", "On page")),
    group("at", isPart && buttons("at", "Place", [AUTOMATIC, ["top", "Top"], ["bottom", "Foot"]])),
    group("side", isSingle && buttons("side", "Side", [AUTOMATIC, ["left", "Left"], ["right", "Right"]])),
    group("near", isSingle && list("near", "Near", [["", "Anywhere"], ...stories])),
    group("bleed", isPart && tick("bleed", "Bleed off the edge")),
  ];
}

async function holdOver(form, entry) {
  const found = await ask("/edit/destinations").catch(refused);
  if (!found) return;
  const places = found.later.map((name) => [name, `Issue ${name}`]);
  if (found.new) places.push([found.new, `Issue ${found.new}, which will be started`]);
  places.push(["pool", "The pool, for any issue"]);
  const where = select(places);
  const buttons = [{ label: "Cancel" }, { label: "Hold over", value: true, kind: "primary" }];
  const about = el("p", {}, "It leaves this issue with its pictures and data, and goes to the end of the other.");
  if (!(await dialog({ title: `Hold over “${entry.title}”`, buttons }, about, field("Move it to", where)))) return;
  const to = where.value;
  carryOut(form, "gone", "HoldOver", { file: entry.name, to }, (_, { warnings }) => [
    [`${entry.title} is now in ${to === "pool" ? "the pool" : `issue ${to}`}.`, to === found.new && "Hexpress opens the newest issue when it starts. The Issue menu turns to any other."],
    ...warnings.map((warning) => [sentence(warning), "", "warning"]),
  ]);
}
