// The dialog with the surest passages behind one figure.

const dialog = find("dialog");
const MOST_PASSAGES = 5;

function passageItem(passage, groupName) {
  const { name, colour } = data.techniques[passage.technique];
  const [before, span, after] = passage.text;
  const mark = html("mark", {}, span);
  mark.style.setProperty("--colour", colour);
  const label = name + (passage.quoted ? ", in a quotation" : "");
  const percent = (chance) => `${Math.round(100 * chance)}%`;
  const ofTechnique =
    passage.techniqueConfidence === null
      ? ""
      : `, ${percent(passage.techniqueConfidence)} of the technique`;
  const sureness = ` (${percent(passage.confidence)} sure of the span${ofTechnique})`;
  const origin = [passage.title, passage.id].filter(Boolean).map(isolated);
  const source = [groupName, passage.period, ...origin].filter(Boolean).join(" · ");
  const copy = html("button", {}, "Copy");
  copy.addEventListener("click", async () => {
    const text = `${before}[${span}]${after}\n${label}${sureness}\n${source}\n${data.source}`;
    find("#copied").textContent = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(text))
      .then(
        () => "Copied, with its technique and source.",
        () => "The browser refused. Select the text instead.",
      );
  });
  const about = html(
    "p",
    {},
    html("b", {}, label),
    sureness,
    html("br", {}),
    html("span", { class: "muted" }, source),
  );
  return html(
    "li",
    {},
    html("blockquote", { dir: passage.direction }, before, mark, after),
    html("div", { class: "heading" }, about, copy),
  );
}

function showPassages(state) {
  const group = state.passages && data.groups.find((each) => each.key === (state.group ?? ""));
  const table =
    group &&
    (state.period ? group.trend.find((each) => each.period === state.period) : group.overall);
  if (!table) return dialog.close();
  const technique = techniqueNumber(state.passages);
  const figure = figureOf(state, group, table, technique);
  const passages = table.passages
    .filter(
      (each) => (!technique || each.technique === technique) && !(each.quoted && isUnquoted(state)),
    )
    .slice(0, technique ? MOST_PASSAGES : 2 * MOST_PASSAGES);
  find("#passages-title").textContent = figure.subject;
  find("#figure").textContent = figure.finding + (passages.length ? " The surest passages:" : "");
  find("#copied").textContent = "";
  find("dialog ol").replaceChildren(...passages.map((each) => passageItem(each, figure.name)));
  if (!dialog.open) dialog.showModal();
}
