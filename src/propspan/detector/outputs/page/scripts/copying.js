// What leaves the page by the clipboard: the words exactly as written, then the techniques that the
// filters show in them, then the source. Each goes as plain text and as HTML, for word processors.

function describe(highlight, article) {
  const words = oneLine(excerpt(rangeOver(marksOf(highlight, article))).textContent);
  const { techniqueConfidence } = highlight.tag.dataset;
  const facts = [
    `confidence ${percent(highlight.confidence)}`,
    techniqueConfidence && `technique ${percent(Number(techniqueConfidence))}`,
    highlight.quoted && "in a quotation",
  ];
  return `“${words}”: ${highlight.technique.name} (${facts.filter(Boolean).join(", ")})`;
}

function sourceOf({ node }) {
  const parts = [...every("h2, .source", node).map((part) => part.textContent), one(".original", node)?.href];
  return `Source: ${parts.filter(Boolean).join(", ")}. Marked by propspan. ${one(".model", node).textContent}.`;
}

// Other programs lack our style sheet, so what shows gets its colour inline, and the rest nothing.
function portable(copy) {
  for (const span of every("span", copy)) {
    const colour = span.matches(".found:not(.off)") && span.style.getPropertyValue("--colour");
    const words = [...span.childNodes];
    span.replaceWith(...(colour ? [element("u", { style: `background-color: ${pale(colour)}; color: #000` }, ...words)] : words));
  }
  return copy;
}

function pale(colour) {
  const channels = colour.match(/\w\w/g).map((digits) => Math.round(255 - (255 - parseInt(digits, 16)) / 4));
  return `rgb(${channels})`;
}

function clipping(article, highlights, range) {
  const words = range && portable(excerpt(range));
  const notes = highlights.map((highlight) => describe(highlight, article));
  const source = sourceOf(article);
  const list = element("ul", {}, ...notes.map((note) => element("li", {}, note)));
  const plain = [words?.textContent.trim(), notes.map((note) => `- ${note}`).join("\n"), source];
  return {
    "text/plain": plain.filter(Boolean).join("\n\n"),
    "text/html": element("div", {}, words, list, element("p", {}, source)).innerHTML,
  };
}

// The shown highlights of which a range holds at least one character.
function highlightsIn(range, article) {
  const touched = every(".found", article.node).filter((mark) => range.intersectsNode(mark) && clamped(range, mark).toString());
  const indices = new Set(touched.map((mark) => mark.dataset.index));
  return article.highlights.filter((highlight) => isShown(highlight) && indices.has(highlight.tag.dataset.index));
}

function clamped(range, node) {
  const inside = range.cloneRange();
  if (!node.contains(range.startContainer)) inside.setStart(node, 0);
  if (!node.contains(range.endContainer)) inside.setEnd(node, node.childNodes.length);
  return inside;
}

async function copy(contents, what) {
  const blobs = Object.entries(contents).map(([type, text]) => [type, new Blob([text], { type })]);
  try {
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
    announce(`${what} copied`);
  } catch {
    announce("The browser does not let this page copy. Select the text and copy it by hand.");
  }
}

function copyPassage(highlight, article) {
  const range = passageOf(highlight, article);
  copy(clipping(article, highlightsIn(range, article), range), "Passage");
}

const copyFindings = (article) => copy(clipping(article, article.highlights.filter(isShown)), "Findings");

// A report of one article opens on it, but its link should still lead there once others are added.
function copyLink(article) {
  copy({ "text/plain": new URL(hashOf({ ...state, article: article.key }), location.href).href }, "Link");
}

// A selection without highlights is left to the browser, and so copies as its words alone.
function copySelection(event, article) {
  const selection = getSelection();
  if (selection.isCollapsed) return;
  const text = one(".text", article.node);
  const whole = selection.getRangeAt(0);
  if (!whole.intersectsNode(text)) return;
  const range = clamped(whole, text);
  const highlights = highlightsIn(range, article);
  if (!highlights.length) return;
  for (const [type, content] of Object.entries(clipping(article, highlights, range))) event.clipboardData.setData(type, content);
  event.preventDefault();
}
