// What the page shows is a function of its address alone. The controls and the figures only change
// the address, so Back, reloading and a copied link all agree with what is on the screen.

const data = JSON.parse(find("#data").textContent);
const controls = find("#controls");
const dialog = find("dialog");
const CHOICES = ["technique", "groups", "unquoted", "every"];
const MOST_SHOWN = 24;
const MOST_PASSAGES = 5;
const ON_PAPER = { width: 760, ink: "#1d2127", muted: "#585f6a", rule: "#e2e2e2", paper: "#ffffff" };

const current = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const choicesOf = (state) => Object.fromEntries(CHOICES.map((name) => [name, state[name]]));
const addressOf = (state) => `#${new URLSearchParams(Object.entries(state).filter(([, v]) => v))}`;
const techniqueNumber = (key) => Math.max(0, data.techniques.findIndex((each) => each.key === key));
const isUnquoted = (state) => Boolean(state.unquoted) && data.knowsQuotations;
const unit = (state) =>
  `spans per 1,000 words${isUnquoted(state) ? ", leaving out quoted spans" : ""}`;
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** One rate: of a technique, in a group's table of totals or in that of one of its periods. */
function figureOf(state, group, table, technique) {
  const [spans, rate, low, high] = table[isUnquoted(state) ? "unquoted" : "rates"][technique];
  const { period, articles, words, small } = table;
  const name = group.name.map(isolated).join(" · ");
  const { key, name: techniqueName } = data.techniques[technique];
  const subject = `${techniqueName}: ${name}${period ? `, ${period}` : ""}`;
  const finding =
    `${decimal(rate)} ${unit(state)} (95% interval ${decimal(low)} to ${decimal(high)}). ` +
    `${counted(spans, "span")} in ${counted(articles, "article")} of ${counted(words, "word")}.` +
    (small ? " Too small to rank." : "");
  const address = addressOf({ ...choicesOf(state), passages: key, group: group.key, period });
  const description = `${subject}. ${finding}`;
  return { name, period, articles, small, spans, rate, low, high, subject, finding, description, address };
}

/** The groups that the reader chose, in the order of their rank, and how many had the names. */
function chosenGroups(state) {
  const terms = (state.groups ?? "").toLowerCase().split(",").map((term) => term.trim()).filter(Boolean);
  const isNamed = (group) => terms.some((term) => group.name.join(" · ").toLowerCase().includes(term));
  const named = terms.length ? data.groups.filter(isNamed) : data.groups;
  const technique = techniqueNumber(state.technique);
  const rows = (state.every ? named : named.slice(0, MOST_SHOWN)).map((group) => ({
    group,
    ...figureOf(state, group, group.overall, technique),
  }));
  rows.sort((a, b) => a.small - b.small || (a.small ? a.name.localeCompare(b.name) : b.rate - a.rate));
  return { rows, named: named.length };
}

/** A chart's title and caption. They say all that a reader needs who sees the chart alone. */
function wordsFor(state, figures, by, more) {
  const { name } = data.techniques[techniqueNumber(state.technique)];
  const caption = [
    figures.some((each) => each.small) && `Hollow dots are ${data.tooSmall.replace("T", "t")}`,
    more,
    data.languages.length > 1 &&
      `The articles are in several languages (${data.languages.join(", ")}), whose rates may not compare.`,
    "Intervals are from resampling articles.",
    data.source,
  ];
  return {
    title: by ? `${name}, by ${isolated(by)}` : name,
    subtitle: `${capitalised(unit(state))}, with 95% intervals`,
    caption: caption.filter(Boolean).join(" "),
  };
}

const CHARTS = {
  ranking: (state, rows, look) => rankingChart(rows, wordsFor(state, rows, data.by), look),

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
    const absent = articles(rows) - articles(figures);
    const more = absent && `Leaves out ${counted(absent, "article")} with no ${data.period} or trend.`;
    const by = [data.by, data.period].filter(Boolean).join(" and ");
    return trendChart(trends, periods, wordsFor(state, figures, by, more), look);
  },
};

function drawCharts(state, width) {
  const { rows } = chosenGroups(state);
  const { colour } = data.techniques[techniqueNumber(state.technique)];
  const lifted = `color-mix(in oklab, ${colour}, white calc(1.5 * var(--lift)))`;
  const colours = { ink: "var(--ink)", muted: "var(--muted)", rule: "var(--rule)", paper: "var(--card)" };
  for (const holder of document.querySelectorAll(".chart")) {
    holder.style.setProperty("--mark", lifted);
    const look = { ...colours, mark: "var(--mark)", width: width ?? holder.clientWidth, linked: true };
    const chart = CHARTS[holder.parentElement.id](state, rows, look);
    holder.replaceChildren(chart);
    steerByArrows([...chart.querySelectorAll(":scope > a, .panel")].map(
      (row) => (row.matches("a") ? [row] : [...row.querySelectorAll("a")]),
    ));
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

function drawMatrix(state, rows) {
  const figures = rows.map(({ group }) =>
    data.techniques.map((_, technique) => figureOf(state, group, group.overall, technique)),
  );
  const ranked = figures.filter(([all]) => !all.small);
  const highest = data.techniques.map((_, column) => Math.max(...ranked.map((row) => row[column].rate)));
  const cell = (figure, column) => {
    const about = { href: figure.address, title: figure.description };
    const node = html("td", {}, html("a", about, decimal(figure.rate)));
    if (!figure.small && figure.rate) node.style.setProperty("--shade", `${(30 * figure.rate) / highest[column]}%`);
    return node;
  };
  const body = figures.map((row) => {
    const [{ name, small }] = row;
    const heading = html("th", { scope: "row" }, name, small ? " *" : "");
    return html("tr", { class: small ? "small" : "" }, heading, row.map(cell));
  });
  const names = [data.by || "Articles", ...data.techniques.map((each) => each.name)];
  const header = names.map((name) => html("th", { scope: "col" }, html("span", {}, name)));
  find("table").replaceChildren(html("thead", {}, html("tr", {}, header)), html("tbody", {}, body));
  steerByArrows(body.map((row) => [...row.querySelectorAll("a")]));
  find("#matrix-caption").textContent =
    `${capitalised(unit(state))}. The shading compares groups within a column.` +
    (ranked.length < figures.length ? ` * ${data.tooSmall}` : "");
}

function passageItem(passage, groupName) {
  const { name, colour } = data.techniques[passage.technique];
  const [before, span, after] = passage.text;
  const mark = html("mark", {}, span);
  mark.style.setProperty("--colour", colour);
  const label = `${name}${passage.quoted ? ", in a quotation" : ""}, ${Math.round(100 * passage.sureness)}% sure`;
  const origin = [passage.title, passage.id].filter(Boolean).map(isolated);
  const source = [groupName, passage.period, ...origin].filter(Boolean).join(" · ");
  const copy = html("button", {}, "Copy");
  copy.addEventListener("click", async () => {
    const text = `${before}[${span}]${after}\n${label}\n${source}\n${data.source}`;
    find("#copied").textContent = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(text))
      .then(() => "Copied, with its technique and source.", () => "The browser refused. Select the text instead.");
  });
  const about = html("p", {}, html("b", {}, label), html("br", {}), html("span", { class: "muted" }, source));
  return html(
    "li",
    {},
    html("blockquote", { dir: passage.direction }, before, mark, after),
    html("div", { class: "heading" }, about, copy),
  );
}

function showPassages(state) {
  const group = state.passages && data.groups.find((each) => each.key === (state.group ?? ""));
  const table = group && (state.period ? group.trend.find((each) => each.period === state.period) : group.overall);
  if (!table) return dialog.close();
  const technique = techniqueNumber(state.passages);
  const figure = figureOf(state, group, table, technique);
  const passages = table.passages
    .filter((each) => (!technique || each.technique === technique) && !(each.quoted && isUnquoted(state)))
    .slice(0, technique ? MOST_PASSAGES : 2 * MOST_PASSAGES);
  find("#passages-title").textContent = figure.subject;
  find("#figure").textContent = figure.finding + (passages.length ? " The surest passages:" : "");
  find("#copied").textContent = "";
  find("dialog ol").replaceChildren(...passages.map((each) => passageItem(each, figure.name)));
  if (!dialog.open) dialog.showModal();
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
  const cut = rows.length < named && `Showing the ${rows.length} groups with the most articles, of ${named}.`;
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
