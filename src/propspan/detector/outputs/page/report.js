"use strict";

const LANE_HEIGHT = 3; // Pixels for each of the underlines that overlapping spans stack.

const one = (selector, root = document) => root.querySelector(selector);
const every = (selector, root = document) => [...root.querySelectorAll(selector)];
const number = new Intl.NumberFormat("en").format;
const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function readArticle(node, order) {
  const spans = [];
  for (const tag of every(".tag", node)) {
    const { index, technique, name, percent } = tag.dataset;
    const hue = tag.style.getPropertyValue("--hue");
    spans[index] = { tag, technique, name, hue, percent: Number(percent), marks: [] };
  }
  const marks = every("mark", node).map((mark) => {
    const inside = mark.dataset.spans.split(" ").map((index) => spans[index]);
    for (const span of inside) span.marks.push(mark);
    return { mark, inside };
  });
  for (const span of spans) {
    const point = (on) => span.marks.forEach((mark) => mark.classList.toggle("pointed", on));
    span.tag.onpointerenter = () => point(true);
    span.tag.onpointerleave = () => point(false);
  }
  const link = element("a", { href: `#${node.id}` }, one("h3", node).textContent);
  const row = element("tr", {}, element("th", { scope: "row" }, link));
  return { node, order, spans, marks, row, words: Number(node.dataset.words) };
}

// A span keeps its lane from start to end, so that its underline can be followed.
function paint(marks) {
  let lanes = [];
  for (const { mark, inside } of marks) {
    const shown = inside.filter((span) => !span.tag.hidden);
    lanes = lanes.map((span) => (shown.includes(span) ? span : null));
    for (const span of shown.filter((span) => !lanes.includes(span))) {
      lanes[lanes.includes(null) ? lanes.indexOf(null) : lanes.length] = span;
    }
    mark.classList.toggle("off", !shown.length);
    mark.style.cssText = shown.length ? underlines(shown, lanes) : "";
  }
}

function underlines(shown, lanes) {
  const depth = lanes.findLastIndex(Boolean) + 1;
  const layer = (colour, box) => `linear-gradient(${colour} 0 0) ${box} no-repeat`;
  const lines = shown.map((span) => {
    const rise = (depth - 1 - lanes.indexOf(span)) * LANE_HEIGHT + 1;
    return layer(`oklch(var(--line) ${span.hue})`, `left 0 bottom ${rise}px / 100% 2px`);
  });
  const tint = layer(`oklch(var(--tint) ${shown.at(-1).hue})`, "content-box");
  return `padding-bottom: ${depth * LANE_HEIGHT}px; background: ${[...lines, tint]}`;
}

// One group of spans for each technique, the largest first.
function byTechnique(spans) {
  const groups = new Map(spans.map((span) => [span.technique, []]));
  for (const span of spans) groups.get(span.technique).push(span);
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

function showCounts(article, shown) {
  article.total = shown.length;
  article.rate = (1000 * shown.length) / (article.words || 1);
  const parts = byTechnique(shown).map((group) => ({
    label: `${group[0].name}: ${number(group.length)}`,
    style: `--hue: ${group[0].hue}; --count: ${group.length}`,
  }));
  one(".total", article.node).textContent = counted(shown.length, "span");
  one(".chips", article.node).replaceChildren(
    ...parts.map(({ label, style }) => element("li", { style }, label)),
  );
  const bar = element(
    "div",
    { className: "bar", role: "img", ariaLabel: parts.map(({ label }) => label).join(", ") || "None" },
    ...parts.map(({ label, style }) => element("span", { title: label, style })),
  );
  const cells = [number(article.words), number(article.total), article.rate.toFixed(1), bar];
  article.row.replaceChildren(article.row.firstChild, ...cells.map((cell) => element("td", {}, cell)));
}

function update() {
  const least = slider.valueAsNumber;
  const off = new Set(boxes.filter((box) => !box.checked).map((box) => box.value));
  for (const article of articles) {
    const wanted = (span) => span.percent >= least && !off.has(span.technique);
    if (article.total === undefined || article.spans.some((span) => span.tag.hidden === wanted(span))) {
      for (const span of article.spans) span.tag.hidden = !wanted(span);
      paint(article.marks);
      showCounts(article, article.spans.filter(wanted));
    }
    article.node.hidden = article.row.hidden = one("#flagged-only").checked && !article.total;
  }
  const shown = allSpans.filter((span) => !span.tag.hidden);
  for (const box of boxes) {
    const count = shown.filter((span) => span.technique === box.value).length;
    one(".count", box.parentNode).textContent = number(count);
  }
  const flagged = articles.filter((article) => article.total).length;
  const hidden = allSpans.length - shown.length;
  one("#least").textContent = `${least}%`;
  one("#summary").textContent =
    `${counted(shown.length, "span")} in ${number(flagged)} of ${counted(articles.length, "article")}` +
    (hidden ? ` (${number(hidden)} filtered out)` : "");
  sortRows();
}

function sortRows() {
  const key = one("[aria-sort] button").value;
  const sign = key === "order" ? 1 : -1;
  const rows = document.createDocumentFragment();
  for (const { row } of articles.toSorted((a, b) => sign * (a[key] - b[key]))) rows.append(row);
  one("tbody").append(rows);
}

const articles = every("article").map(readArticle);
const allSpans = articles.flatMap((article) => article.spans);
const boxes = every("#legend input");
const slider = one("#confidence");

one("aside").addEventListener("input", update);
for (const button of every("#all, #none")) {
  button.onclick = () => {
    for (const box of boxes) box.checked = button.id === "all";
    update();
  };
}
for (const button of every("thead button")) {
  button.onclick = () => {
    one("[aria-sort]").removeAttribute("aria-sort");
    button.parentNode.ariaSort = button.value === "order" ? "ascending" : "descending";
    sortRows();
  };
}
one("#overview").hidden = articles.length < 2;
update();
