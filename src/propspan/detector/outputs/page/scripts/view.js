// Draw the list or one article from the state, and start the view.

const PAGE_TITLE = document.title;
let report;
let openArticle; // None while the list shows.

// Read the articles that are now on the page, and show them.
function showReport() {
  report = readReport();
  openArticle = undefined;
  setUpFilters();
  orderLegend(report.highlights);
  followAddress();
}

function render() {
  const linked = state.article ? findArticle(state.article) : undefined;
  const article = report.articles.length === 1 ? report.articles[0] : linked;
  closeCard();
  if (article !== openArticle) {
    openArticle?.node.classList.remove("open");
    article?.node.classList.add("open");
    openArticle = article;
    orderLegend((article ?? report).highlights);
  }
  one("#list").hidden = Boolean(article);
  one("#reader").hidden = !article;
  document.title = article ? `${article.node.dataset.headline} · propspan` : PAGE_TITLE;

  const matching = searched();
  const rows = rowsOf(matching);
  const articles = article ? [article] : matching;
  const all = articles.flatMap((each) => each.highlights);
  const shown = all.filter(isShown);
  const chosen = state.span && article?.highlights.find((highlight) => spanKey(highlight) === state.span);
  one("#lost").hidden = !(state.article && !linked) && !(state.span && !chosen);
  showFilters(shown);
  showSummary(articles, all, shown, !article);
  if (article) showArticle(article, rows, chosen);
  else showList(rows);
}

function showArticle(article, rows, chosen) {
  paint(article);
  for (const { tag } of article.highlights) tag.setAttribute("aria-expanded", "false");
  const position = rows.findIndex((row) => row.article === article);
  const neighbour = (step) => position >= 0 && rows[position + step] && { article: rows[position + step].article.key };
  aim(one("#to-list"), report.articles.length > 1 && { article: "", page: pageOf(position) });
  aim(one("#previous"), neighbour(-1));
  aim(one("#next"), neighbour(1));
  if (chosen && isShown(chosen)) openCard(chosen, article);
}

// Show what the address says, and take the reader and the keyboard to it.
function followAddress(event) {
  const left = openArticle;
  state = stateIn(location.hash);
  render();
  const tag = one("#card")?.previousSibling;
  const place = tag ?? (left && !openArticle && one(`#list [data-key="${left.key}"]`));
  if (place) {
    place.focus({ preventScroll: true });
    place.scrollIntoView({ block: "center" });
  } else if (event) {
    scrollTo(0, 0);
    focusContent({ preventScroll: true });
  }
}

const focusContent = (options) => (openArticle ? one("h2", openArticle.node) : one("#list")).focus(options);

function listen() {
  const inArticle = (handler) => (event) => {
    if (openArticle) handler(event, openArticle);
  };
  history.scrollRestoration = "manual";
  addEventListener("hashchange", followAddress);
  addEventListener("copy", inArticle(copySelection));
  addEventListener("keydown", ({ key }) => key === "Escape" && one("#card") && dismissCard());
  addEventListener("submit", (event) => event.preventDefault());
  one("#articles").addEventListener("click", inArticle(clickInArticle));
  one("#articles").addEventListener("pointerover", inArticle(pointAt));
  one("#articles").addEventListener("focusin", inArticle(pointAt));
  one("#skip").onclick = () => focusContent();
  one("#copy-findings").onclick = () => copyFindings(openArticle);
  one("#copy-link").onclick = () => copyLink(openArticle);
  one("#print").onclick = () => print();
  listenToFilters();
  listenToList();
}

listen();
showReport();
