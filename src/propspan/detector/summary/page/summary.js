// What the page shows is a function of its address alone. The controls and the figures only change
// the address, so Back, reloading and a copied link all agree with what is on the screen.

const controls = find("#controls");
const ON_PAPER = {
  width: 760,
  ink: "#1d2127",
  muted: "#585f6a",
  rule: "#e2e2e2",
  paper: "#ffffff",
};

/** A chart's title and caption. They say all that a reader needs who sees the chart alone. */
function wordsFor(state, figures, shown, by, more) {
  const { name } = data.techniques[techniqueNumber(state.technique)];
  const caption = [
    figures.some((each) => each.small) && `Hollow dots are ${data.tooSmall.replace("T", "t")}`,
    more,
    shown < data.groupCount && `Shows ${shown} of ${counted(data.groupCount, "group")}.`,
    data.languages.length > 1 &&
      `The articles are in several languages (${data.languages.join(", ")}), whose rates may not compare.`,
    "Intervals are from resampling articles.",
    data.source,
    "A span is wording that resembles a propaganda technique, and no verdict on a writer.",
  ];
  return {
    title: by ? `${name}, by ${isolated(by)}` : name,
    subtitle: `${capitalised(unit(state))}, with 95% intervals`,
    caption: caption.filter(Boolean).join(" "),
  };
}

const CHARTS = {
  ranking: (state, rows, look) =>
    rankingChart(rows, wordsFor(state, rows, rows.length, data.by), look),

  trends(state, rows, look) {
    const technique = techniqueNumber(state.technique);
    const dated = rows.filter((row) => row.group.trend.length);
    const trends = dated.map(({ name, group }) => ({
      name,
      figures: group.trend.map((table) => figureOf(state, group, table, technique)),
    }));
    const figures = trends.flatMap((trend) => trend.figures);
    const shown = figures.map((figure) => figure.period).sort();
    const periods = data.periods.filter((period) => shown[0] <= period && period <= shown.at(-1));
    const articles = (parts) => parts.reduce((sum, part) => sum + part.articles, 0);
    const absent = articles(dated) - articles(figures);
    const more = absent && `Leaves out ${counted(absent, "article")} of no known ${data.period}.`;
    const by = [data.by, data.period].filter(Boolean).join(" and ");
    return trendChart(trends, periods, wordsFor(state, figures, trends.length, by, more), look);
  },
};

function drawCharts(state, width) {
  const { rows } = chosenGroups(state);
  const { colour } = data.techniques[techniqueNumber(state.technique)];
  const lifted = `color-mix(in oklab, ${colour}, white calc(2 * var(--lift)))`;
  const colours = {
    ink: "var(--ink)",
    muted: "var(--muted)",
    rule: "var(--rule)",
    paper: "var(--card)",
  };
  for (const holder of document.querySelectorAll(".chart")) {
    holder.style.setProperty("--mark", lifted);
    const look = {
      ...colours,
      mark: "var(--mark)",
      width: width ?? holder.clientWidth,
      linked: true,
    };
    const chart = CHARTS[holder.parentElement.id](state, rows, look);
    holder.replaceChildren(chart);
    steerByArrows(
      [...chart.querySelectorAll(":scope > a, .panel")].map((row) =>
        row.matches("a") ? [row] : [...row.querySelectorAll("a")],
      ),
    );
  }
}

function saveChart(name) {
  const state = current();
  const { key, colour } = data.techniques[techniqueNumber(state.technique)];
  const chart = CHARTS[name](state, chosenGroups(state).rows, { ...ON_PAPER, mark: colour });
  // These two characters may be in a name, but not in XML.
  const text = new XMLSerializer().serializeToString(chart).replace(/[\ufffe\uffff]/g, "\ufffd");
  const href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}`;
  const download = `${name}-${key.toLowerCase().replace(/\W+/g, "-")}.svg`;
  html("a", { href, download }).click();
}

function showChoices(state) {
  const technique = data.techniques[techniqueNumber(state.technique)];
  const { rows, named } = chosenGroups(state);
  controls.technique.value = technique.key;
  controls.groups.value = state.groups ?? "";
  controls.unquoted.checked = isUnquoted(state);
  controls.every.checked = Boolean(state.every);
  find("#naming").hidden = data.groups.length < 2;
  find("#widening").hidden = named <= MOST_SHOWN;
  const cut =
    rows.length < named && `Showing the ${rows.length} groups with the most articles, of ${named}.`;
  const remarks = [technique.definition, cut, !named && "No group has such a name."];
  find("#showing").textContent = remarks.filter(Boolean).join(" ");
  drawCharts(state);
  drawMatrix(state, rows);
}

let drawn;
function show() {
  const state = current();
  const choices = addressOf(choicesOf(state));
  // Opening passages redraws nothing, so the focus has its figure to return to.
  if (choices !== drawn) showChoices(state);
  drawn = choices;
  showPassages(state);
}

function go(state, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", addressOf(state));
  show();
}

controls.technique.append(...data.techniques.map((each) => new Option(each.name, each.key)));
controls.addEventListener("submit", (event) => event.preventDefault());
controls.addEventListener("input", ({ target }) => {
  // Typing a name is one step back, and not one for each letter.
  const replace = target === controls.groups && Boolean(current().groups);
  go(Object.fromEntries(new FormData(controls)), { replace });
});
for (const button of document.querySelectorAll(".save")) {
  button.addEventListener("click", () => saveChart(button.closest("section").id));
}
find("#close").addEventListener("click", () => go(choicesOf(current())));
dialog.addEventListener("cancel", () => go(choicesOf(current())));
addEventListener("hashchange", show);
let windowWidth = innerWidth;
addEventListener("resize", () => {
  // A phone's window changes height as it scrolls.
  if (innerWidth !== windowWidth) drawCharts(current());
  windowWidth = innerWidth;
});
addEventListener("beforeprint", () => drawCharts(current(), ON_PAPER.width));
addEventListener("afterprint", () => drawCharts(current()));
show();
