// The table of groups by technique.

function drawMatrix(state, rows) {
  const figures = rows.map(({ group }) =>
    data.techniques.map((_, technique) => figureOf(state, group, group.overall, technique)),
  );
  const ranked = figures.filter(([all]) => !all.small);
  // Techniques share a scale, or the one span of a rare technique would look like a habit.
  const highestOf = (...columns) =>
    Math.max(...ranked.flatMap((row) => row.slice(...columns)).map((each) => each.rate));
  const [ofAll, ofOne] = [highestOf(0, 1), highestOf(1)];
  const cell = (figure, column) => {
    const about = { href: figure.address, title: figure.description };
    const node = html("td", {}, html("a", about, decimal(figure.rate)));
    const share = figure.small ? 0 : figure.rate / (column ? ofOne : ofAll) || 0;
    node.style.setProperty("--shade", `${35 * share}%`);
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
    `${capitalised(unit(state))}.${ranked.length < figures.length ? ` * ${data.tooSmall}` : ""}`;
}
