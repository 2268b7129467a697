// The list of articles. It has pages and no scroll bar of its own, so sorting hides no row.

const ROWS_A_PAGE = 50;
const CHARACTERS_AROUND = 90;

// A row for each of the articles, as the filters leave it, in the chosen order.
function rowsOf(articles) {
  const rows = articles.map((article) => {
    const shown = article.highlights.filter(isShown);
    const spans = spansAmong(shown).length;
    return { article, shown, spans, order: article.order, words: article.words, rate: (1000 * spans) / (article.words || 1) };
  });
  const { key, ascending } = sorting();
  return rows
    .filter((row) => row.shown.length || !state.flagged)
    .sort((a, b) => (ascending ? a[key] - b[key] : b[key] - a[key]));
}

function sorting() {
  const key = ["words", "spans", "rate"].includes(state.sort) ? state.sort : "order";
  return { key, ascending: (key === "order") !== state.reversed };
}

const pageOf = (position) => Math.floor(Math.max(position, 0) / ROWS_A_PAGE) + 1;

function showList(rows) {
  const lastPage = pageOf(rows.length - 1);
  const page = Math.min(state.page, lastPage);
  const first = (page - 1) * ROWS_A_PAGE;
  const visible = rows.slice(first, first + ROWS_A_PAGE);
  one("#list tbody").replaceChildren(...visible.map(tableRow));
  one("#listed").textContent = rows.length
    ? `${number(first + 1)}–${number(first + visible.length)} of ${counted(rows.length, "article")}`
    : "No article to show.";
  aim(one("#earlier"), page > 1 && { page: page - 1 });
  aim(one("#later"), page < lastPage && { page: page + 1 });
  if (one("#search").value !== state.search) one("#search").value = state.search;
  one("#flagged").checked = state.flagged;
  const { key, ascending } = sorting();
  for (const heading of every("#list thead button")) {
    heading.parentNode.ariaSort = heading.value === key ? (ascending ? "ascending" : "descending") : null;
  }
}

function tableRow({ article, shown, spans, words, rate }) {
  const { headline, direction } = article.node.dataset;
  const link = element("a", { className: "headline", dir: direction, href: linkTo({ article: article.key }) }, headline);
  link.dataset.key = article.key;
  const sources = every("h2, .byline bdi", article.node).map((part) => part.textContent).filter((part) => part !== headline);
  const byline = sources.flatMap((part) => [" · ", element("bdi", {}, part)]).slice(1);
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, link, element("p", { className: "byline muted" }, ...byline), shown.length && preview(article, shown)),
    element("td", { className: "roomy" }, number(words)),
    element("td", {}, number(spans)),
    element("td", {}, rate.toFixed(1), shown.length && bar(shown)),
  );
}

// The article's surest highlight, with some words on each side.
function preview(article, shown) {
  const surest = shown.reduce((best, each) => (each.confidence > best.confidence ? each : best));
  const passage = excerpt(passageOf(surest, article));
  const marks = every(`.found[data-index="${surest.tag.dataset.index}"]`, passage);
  if (!marks.length) return null;
  const marked = rangeOver(marks);
  const before = new Range();
  before.selectNodeContents(passage);
  const after = before.cloneRange();
  before.setEndBefore(marks[0]);
  after.setStartAfter(marks.at(-1));
  const [start, words, end] = [before, marked, after].map((range) => `${range}`.replace(/\s+/g, " "));
  const { colour, wholeSentence } = surest.technique;
  const line = element(
    "p",
    { dir: surest.tag.parentNode.dir },
    start.length > CHARACTERS_AROUND ? start.slice(-CHARACTERS_AROUND).replace(/^\S*/, "…") : start,
    element("span", { className: wholeSentence ? "found whole" : "found", style: `--colour: ${colour}; --lane: 0` }, words),
    end.length > CHARACTERS_AROUND ? end.slice(0, CHARACTERS_AROUND).replace(/\S*$/, "…") : end,
    " ",
    element("small", { className: "tag", dir: "ltr" }, surest.tag.ariaLabel),
  );
  return element("div", { className: "propspan" }, element("div", { className: "text" }, line));
}

function bar(shown) {
  const parts = [...tally(shown)].map(([{ name, colour }, count]) =>
    element("span", { title: `${name}: ${number(count)}`, style: `--colour: ${colour}; --count: ${count}` }),
  );
  return element("div", { className: "bar", role: "img", ariaLabel: parts.map((part) => part.title).join(", ") }, ...parts);
}

function printListed() {
  const articles = rowsOf(searched()).map((row) => row.article);
  for (const article of articles) {
    paint(article);
    article.node.classList.add("printed");
  }
  addEventListener("afterprint", () => articles.forEach(({ node }) => node.classList.remove("printed")), { once: true });
  print();
}

function listenToList() {
  one("#search").oninput = ({ target }) => change({ search: target.value, page: 1 });
  one("#flagged").onchange = ({ target }) => change({ flagged: target.checked, page: 1 });
  one("#print-all").onclick = printListed;
  for (const heading of every("#list thead button")) {
    heading.onclick = () => change({ sort: heading.value, reversed: heading.value === sorting().key && !state.reversed, page: 1 });
  }
}
