// The articles and their highlights, read once from the page, and what the filters leave of them.

function readReport() {
  const techniques = new Map(JSON.parse(one("#legend").textContent).map((entry) => [entry.label, entry]));
  const articles = every("#articles > article").map((node, order) => readArticle(node, order, techniques));
  // Only articles that agree in text, id and every field share a key, so their order is harmless.
  const copies = new Map();
  for (const article of articles) {
    const earlier = copies.get(article.key) ?? 0;
    copies.set(article.key, earlier + 1);
    if (earlier) article.key += `-${earlier + 1}`;
  }
  return { techniques, articles, highlights: articles.flatMap((article) => article.highlights) };
}

function readArticle(node, order, techniques) {
  const highlights = every(".tag", node).map((tag) => ({
    tag,
    technique: techniques.get(tag.getAttribute("data-technique")),
    confidence: Number(tag.getAttribute("data-confidence")),
    quoted: tag.getAttribute("data-quoted") === "1",
  }));
  return { node, order, highlights, key: node.dataset.key, words: Number(node.dataset.words) };
}

// A key starts with the digest of the text, by which a renamed article is still found.
function findArticle(key) {
  const sameText = `${key.split("-")[0]}-`;
  return report.articles.find((each) => each.key === key) ?? report.articles.find((each) => each.key.startsWith(sameText));
}

const spanKey = (highlight) => `${highlight.tag.dataset.extent}-${highlight.technique.label}`;
const spansAmong = (highlights) => highlights.filter((highlight) => !highlight.technique.wholeSentence);

const isShown = (highlight) =>
  highlight.confidence >= state.least / 100 &&
  !(state.unquoted && highlight.quoted) &&
  !state.hide.includes(highlight.technique.label);

// The marks are gathered once, since a book has thousands of highlights.
function marksOf(highlight, article) {
  if (!article.marks) {
    article.marks = article.highlights.map(() => []);
    for (const mark of every(".found", article.node)) article.marks[mark.dataset.index]?.push(mark);
  }
  return article.marks[highlight.tag.dataset.index] ?? [];
}

// Switch an article's marks and labels on and off. This waits until the article is looked at.
function paint(article) {
  const shown = new Set(article.highlights.filter(isShown).map(({ tag }) => tag.dataset.index));
  for (const { tag } of article.highlights) tag.hidden = !shown.has(tag.dataset.index);
  for (const mark of every(".found", article.node)) mark.classList.toggle("off", !shown.has(mark.dataset.index));
}

// How many of the highlights each technique has, the commonest first.
function tally(highlights) {
  const counts = new Map();
  for (const { technique } of highlights) counts.set(technique, (counts.get(technique) ?? 0) + 1);
  return new Map([...counts].sort((a, b) => b[1] - a[1]));
}

function rangeOver(nodes) {
  const range = new Range();
  if (nodes.length) {
    range.setStartBefore(nodes[0]);
    range.setEndAfter(nodes.at(-1));
  }
  return range;
}

// The sentence, or the sentences, in which a highlight lies.
const passageOf = (highlight, article) =>
  rangeOver(every(`[data-passages~="${highlight.tag.dataset.passage}"]`, article.node));

// A copy of part of an article's text, without labels or card.
function excerpt(range) {
  const copy = element("div", {}, range.cloneContents());
  for (const extra of every(".tag, #card", copy)) extra.remove();
  return copy;
}

// A search ignores case, accents, the curl of quotation marks and characters that do not show.
const folded = (text) =>
  oneLine(text.normalize("NFKD").replace(/[\p{Mn}\p{Cf}]/gu, "").replace(/[‘’]/g, "'").replace(/[“”]/g, '"').toLowerCase());

// The articles that hold every word of the search. Words in quotation marks must stand together.
function searched() {
  const terms = [...folded(state.search).matchAll(/"([^"]+)"?|[^\s"]+/g)].map((match) => match[1] ?? match[0]);
  if (!terms.length) return report.articles;
  return report.articles.filter((article) => {
    article.searchable ??= folded(every("h2, bdi, .text", article.node).map((node) => node.textContent).join(" "));
    return terms.every((term) => article.searchable.includes(term));
  });
}
