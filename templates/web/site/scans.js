// Searches the issues' own PDFs, and leads to their pages.
// pipeline/tools/indexes/scans/word_index.py describes the index, and matches in the same way.

const SCAN_INDEX = { buckets: 256, stride: 2 ** 14, prefix: 4, pagesAFile: 8, before: 8, after: 16 };
const SCAN_LETTERS = { ø: "o", æ: "ae", œ: "oe", ł: "l", đ: "d", ß: "ss", ς: "σ" };
const SCAN_WORD = /[\p{L}\p{N}\u0300-\u036f]+(?:\xad[\p{L}\p{N}\u0300-\u036f]+)*/gu;
// A phone's PDF reader may ignore #page=, and its owner would rather not fetch the whole issue.
const OPENS_PAGES_ALONE = matchMedia("(pointer: coarse)").matches;
const scanFiles = new Map();

function scanFile(address) {
  const fetched = async () => {
    const response = await fetch(new URL(address, TOP));
    if (!response.ok) throw new Error(`${address}: ${response.status}`);
    return address.endsWith(".json") ? response.json() : (await response.text()).split("\n");
  };
  const forget = (error) => {
    scanFiles.delete(address);
    throw error;
  };
  if (!scanFiles.has(address)) scanFiles.set(address, fetched().catch(forget));
  return scanFiles.get(address);
}

function scanWords(text) {
  const letters = text.normalize("NFKD").toLowerCase();
  return letters.replace(/[øæœłđßς\u0300-\u036f]/g, (one) => SCAN_LETTERS[one] ?? "").match(SCAN_WORD) ?? [];
}

// What a page must have: each word, and each run that is in quotes or joined, as B-17 is.
function scanPhrases(query) {
  const parts = query.replaceAll("\xad", "").matchAll(/["“”„«»]([^"“”„«»]*)["“”„«»]|(\S+)/g);
  const termOf = (word, isExact) => {
    const letters = [...word];
    const bucket = letters.slice(0, 3).reduce((sum, one) => (sum * 37 + one.codePointAt(0)) % SCAN_INDEX.buckets, 0);
    const isLoose = !isExact && letters.length >= SCAN_INDEX.prefix;
    return { bucket, fits: (other) => (isLoose ? other.startsWith(word) || `${other}s` === word : other === word) };
  };
  return [...parts]
    .map(([, quoted, bare]) => scanWords(quoted ?? bare).map((word) => termOf(word, !bare)))
    .filter((phrase) => phrase.length);
}

function scanPositions(term, line) {
  const found = new Set();
  for (const entry of line.split(" ")) {
    const [word, steps] = entry.split(":");
    let at = 0;
    if (steps && term.fits(word)) for (const step of steps.split(",")) found.add((at += parseInt(step, 16)));
  }
  return found;
}

// By page, where these terms end when they stand one after another.
function scanRuns(terms) {
  const follow = (ends, positions) => new Set([...positions].filter((at) => ends.has(at - 1) || ends.has(at)));
  const pages = new Map();
  for (const at of [...terms.reduce(follow)].sort((a, b) => a - b)) {
    const page = Math.floor(at / SCAN_INDEX.stride);
    if (!pages.has(page)) pages.set(page, []);
    pages.get(page).push(at % SCAN_INDEX.stride);
  }
  return pages;
}

// The pages that have every word, best first. A hit's `data()` fetches what is shown of it.
async function searchScans(query) {
  const phrases = scanPhrases(query);
  if (!phrases.length) return [];
  const terms = phrases.flat();
  const [issues, ...buckets] = await Promise.all(
    ["issues.json", ...terms.map((term) => `${term.bucket}.txt`)].map((name) => scanFile(`scans/${name}`)),
  );
  const hits = issues.flatMap(({ pages, pdf, ...names }, line) => {
    const positions = new Map(terms.map((term, n) => [term, scanPositions(term, buckets[n][line])]));
    const runsOf = (some) => scanRuns(some.map((term) => positions.get(term)));
    const [each, whole] = [phrases.map(runsOf), runsOf(terms)];
    return [...each[0].keys()]
      .filter((page) => pages[page] && each.every((runs) => runs.has(page)))
      .map((page) => {
        const found = whole.get(page) ?? each.map((runs) => runs.get(page)).sort((a, b) => a.length - b.length)[0];
        const [folio, title, types] = pages[page];
        const data = () => scanResult({ ...names, pdf, page, folio, title, at: found[0] }, terms);
        return { ...names, types, isPhrase: whole.has(page), times: found.length, data };
      });
  });
  return hits.sort((a, b) => b.isPhrase - a.isPhrase || b.times - a.times);
}

async function scanResult({ issue, year, pdf, page, folio, title, at }, terms) {
  const folder = pdf.replace(/[^/]*$/, "pages/");
  const texts = await scanFile(`${folder}text-${Math.floor(page / SCAN_INDEX.pagesAFile)}.json`);
  const whole = { href: new URL(`${pdf}#page=${page + 1}`, TOP), text: say("site-whole-issue") };
  const alone = { href: new URL(`${folder}${page + 1}.pdf`, TOP), text: say("site-page-alone") };
  return {
    href: (OPENS_PAGES_ALONE ? alone : whole).href,
    also: [OPENS_PAGES_ALONE ? whole : alone],
    title: title || (folio ? say("site-page", { page: folio }) : issue),
    where: [issue, year, folio && say("pages-short", { pages: folio, count: 1 })].filter(Boolean).join(" · "),
    excerpt: scanExcerpt(texts[page % SCAN_INDEX.pagesAFile], at, terms),
  };
}

function scanExcerpt(text, at, terms) {
  const words = [...text.matchAll(SCAN_WORD)];
  const middle = Math.min(at, words.length - 1);
  const shown = words.slice(Math.max(middle - SCAN_INDEX.before, 0), middle + SCAN_INDEX.after);
  return shown.flatMap(({ 0: typed, index }, n) => {
    const textContent = typed.replaceAll("\xad", "");
    const forms = [textContent, ...typed.split("\xad")].flatMap(scanWords);
    const isFound = forms.some((form) => terms.some((term) => term.fits(form)));
    const gap = text.slice(index + typed.length, shown[n + 1]?.index ?? index);
    return [isFound ? newElement("mark", { textContent }) : textContent, gap];
  });
}

if (OPENS_PAGES_ALONE) for (const link of document.querySelectorAll("a[data-alone]")) link.href = link.dataset.alone;
