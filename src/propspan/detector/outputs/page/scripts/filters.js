// The filters, the legend, and the line that says what they leave.

function setUpFilters() {
  // Below the lowest confidence in the report the slider would do nothing.
  const lowest = report.highlights.reduce((least, { confidence }) => Math.min(least, confidence), 1);
  one("#least").min = Math.min(99, Math.floor(100 * lowest + 1e-9));
  one(".controls").hidden = !report.highlights.length;
  one("#unquoted-choice").hidden = !one("#articles .tag[data-quoted]");
  for (const technique of report.techniques.values()) technique.item = legendItem(technique);
}

function legendItem({ label, name, definition, colour }) {
  const onchange = ({ target }) => {
    const others = state.hide.filter((hidden) => hidden !== label);
    change({ hide: target.checked ? others : [...others, label], page: 1 });
  };
  const showAlone = () => change({ hide: [...report.techniques.keys()].filter((other) => other !== label), page: 1 });
  return element(
    "li",
    { style: `--colour: ${colour}` },
    element("label", {}, element("input", { type: "checkbox", onchange }), name),
    button("only", showAlone, { className: "quiet only", ariaLabel: `Show only ${name}` }),
    element("span", { className: "count" }),
    element("p", {}, definition),
  );
}

// The commonest techniques come first. The order ignores the filters, so nothing moves under a click.
function orderLegend(highlights) {
  const present = tally(highlights);
  const absent = [...report.techniques.values()].filter((technique) => !present.has(technique));
  one("#present").replaceChildren(...[...present.keys()].map(({ item }) => item));
  one("#absent").replaceChildren(...absent.map(({ item }) => item));
  one("#others").hidden = !absent.length;
}

function showFilters(shown) {
  const slider = one("#least");
  slider.value = state.least;
  slider.ariaValueText = one("#least-shown").textContent = `${slider.value}%`;
  one("#unquoted").checked = state.unquoted;
  one("#clear").disabled = !filtersInWords().length;
  const counts = tally(shown);
  for (const technique of report.techniques.values()) {
    one("input", technique.item).checked = !state.hide.includes(technique.label);
    one(".count", technique.item).textContent = number(counts.get(technique) ?? 0);
    technique.item.classList.toggle("unused", !counts.has(technique));
  }
}

function filtersInWords() {
  const hidden = [...report.techniques.keys()].filter((label) => state.hide.includes(label)).length;
  return [
    state.least && `confidence under ${state.least}%`,
    state.unquoted && "quoted",
    hidden && counted(hidden, "technique"),
  ].filter(Boolean);
}

function showSummary(articles, all, shown, isList) {
  const spans = spansAmong(shown).length;
  const flagged = articles.filter((article) => article.highlights.some(isShown)).length;
  const matching = state.search.trim() ? ` with “${state.search.trim()}”` : "";
  one("#summary").textContent = [
    counted(spans, "span"),
    shown.length > spans && ` and ${counted(shown.length - spans, "flagged sentence")}`,
    isList && ` in ${number(flagged)} of ${counted(articles.length, "article")}${matching}`,
    all.length > shown.length && ` (${number(all.length - shown.length)} filtered out: ${filtersInWords().join(", ")})`,
  ]
    .filter(Boolean)
    .join("");
  const models = new Set(articles.map((article) => (article.model ??= one(".model", article.node).textContent)));
  one("#models").textContent = [...models].join("; ");
}

function listenToFilters() {
  const slider = one("#least");
  const chosen = () => ({ least: slider.value === slider.min ? 0 : slider.valueAsNumber, page: 1 });
  // Browsers limit how often the address may change, so it waits for the end of a drag.
  slider.oninput = () => {
    state = { ...state, ...chosen() };
    render();
  };
  slider.onchange = () => change(chosen());
  one("#unquoted").onchange = ({ target }) => change({ unquoted: target.checked, page: 1 });
  one("#clear").onclick = () => change({ least: 0, hide: [], unquoted: false });
  one("#unfold").onclick = ({ target }) => (target.ariaExpanded = target.ariaExpanded !== "true");
}
