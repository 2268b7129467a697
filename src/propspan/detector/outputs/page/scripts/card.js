// The card that explains one highlight. It stands right after the highlight's label, so that the
// keyboard and a screen reader reach it next, and go on from there to the next highlight.

const CARD_MARGIN = 8;

function closeCard() {
  one("#card")?.remove();
  for (const mark of every("article.open .chosen")) mark.classList.remove("chosen");
  one('article.open .tag[aria-expanded="true"]')?.setAttribute("aria-expanded", "false");
}

function openCard(highlight, article) {
  const { tag } = highlight;
  tag.setAttribute("aria-expanded", "true");
  for (const mark of marksOf(highlight, article)) mark.classList.add("chosen");
  const card = cardOf(highlight, article);
  tag.after(card);
  const furthest = article.node.clientWidth - card.offsetWidth - CARD_MARGIN;
  card.style.left = `${Math.max(CARD_MARGIN, Math.min(tag.offsetLeft - card.offsetWidth / 2, furthest))}px`;
  card.style.top = `${tag.offsetTop + tag.offsetHeight + CARD_MARGIN}px`;
}

function cardOf(highlight, article) {
  const { name, definition, colour } = highlight.technique;
  const { techniqueConfidence, quoted } = highlight.tag.dataset;
  const speaker = { 1: "In a quotation: these are a speaker’s words.", 0: "Not in a quotation." }[quoted];
  const card = element(
    "div",
    { id: "card", className: "card", dir: "ltr", lang: "en" },
    element(
      "div",
      { className: "spread" },
      element("strong", {}, element("span", { className: "swatch", style: `--colour: ${colour}` }), name),
      button("×", dismissCard, { className: "quiet close", ariaLabel: "Close" }),
    ),
    element("div", {}, definition),
    gauge("Chance that annotators would mark much the same words", highlight.confidence),
    techniqueConfidence && gauge("If so, that this is the technique", Number(techniqueConfidence)),
    speaker && element("div", {}, speaker),
    element(
      "div",
      { className: "toolbar" },
      button("Copy passage", () => copyPassage(highlight, article)),
      button("Copy link", () => copyLink(article), { className: "shares" }),
    ),
  );
  return Object.assign(card, { role: "group", ariaLabel: name });
}

const gauge = (meaning, share) =>
  element(
    "div",
    {},
    element("div", { className: "spread" }, element("span", { className: "muted" }, meaning), element("b", {}, percent(share))),
    element("div", { className: "gauge", style: `--share: ${percent(share)}` }),
  );

function dismissCard() {
  const tag = one("#card").previousSibling;
  change({ span: "" });
  tag.focus();
}

// The highlight that a label stands for, or the innermost one that shows on these words.
function highlightAt(target, article) {
  const index = target.closest(".tag, .found:not(.off)")?.dataset.index;
  return index && article.highlights.find(({ tag }) => tag.dataset.index === index);
}

function clickInArticle({ target }, article) {
  // The click that ends a selection asks for nothing.
  if (target.closest("#card") || !target.isConnected || (!getSelection().isCollapsed && !target.matches(".tag"))) return;
  const highlight = highlightAt(target, article);
  const span = highlight && spanKey(highlight) !== state.span ? spanKey(highlight) : "";
  if (span !== state.span) change({ span });
  if (span) {
    highlight.tag.focus({ preventScroll: true });
    const card = one("#card");
    (getComputedStyle(card).position === "fixed" ? highlight.tag : card).scrollIntoView({ block: "nearest" });
  }
}

// Show the whole extent of the highlight that the pointer or the keyboard is on.
function pointAt({ target }, article) {
  for (const mark of every(".pointed", article.node)) mark.classList.remove("pointed");
  const highlight = highlightAt(target, article);
  if (highlight) for (const mark of marksOf(highlight, article)) mark.classList.add("pointed");
}
