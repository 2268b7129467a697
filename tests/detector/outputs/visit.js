// Appended to the report, whose helpers it borrows. It uses the page and records what shows.
const texts = (selector) => every(selector).filter((e) => !e.closest("[hidden]")).map((e) => e.textContent);
const look = () => ({
  summary: texts("#summary")[0],
  marks: texts("#article-2 mark:not(.off)"),
  layers: every("#article-2 mark").map((m) => getComputedStyle(m).backgroundImage.split("gradient").length - 1),
  chips: texts("#article-2 .chips li"),
  cells: every("td", one("[href='#article-2']").closest("tr")).map((cell) => cell.textContent),
  count: one("[value='Flag-Waving'] ~ .count").textContent,
  rows: texts("tbody th").slice(0, 2),
  articles: texts("h3").length,
});
const seen = { start: look(), text: texts("#article-2 .text")[0], legend: texts("#legend .name") };
seen.foreign = every("img, b, main script").length + performance.getEntriesByType("resource").length;
one("[value=total]").click();
seen.sorted = look();
one("#confidence").value = 70;
one("#confidence").dispatchEvent(new Event("input", { bubbles: true }));
seen.sure = look();
one("[value='Loaded_Language']").click();
one("#flagged-only").click();
seen.chosen = look();
one("#none").click();
seen.none = look();
document.body.replaceChildren(element("pre", {}, JSON.stringify(seen)));
