// The summary's figures, as the reader's choices select them. A state is the choices in the address.

const data = JSON.parse(find("#data").textContent);
const CHOICES = ["technique", "groups", "unquoted", "every"];
const MOST_SHOWN = 24;

const current = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const choicesOf = (state) => Object.fromEntries(CHOICES.map((name) => [name, state[name]]));
const addressOf = (state) => `#${new URLSearchParams(Object.entries(state).filter(([, v]) => v))}`;
const techniqueNumber = (key) =>
  Math.max(
    0,
    data.techniques.findIndex((each) => each.key === key),
  );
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
  return {
    name,
    period,
    articles,
    small,
    spans,
    rate,
    low,
    high,
    subject,
    finding,
    description,
    address,
  };
}

/** The groups that the reader chose, in the order of their rank, and how many had the names. */
function chosenGroups(state) {
  const terms = (state.groups ?? "")
    .toLowerCase()
    .split(",")
    .map((term) => term.trim())
    .filter(Boolean);
  const isNamed = (group) =>
    terms.some((term) => group.name.join(" · ").toLowerCase().includes(term));
  const named = terms.length ? data.groups.filter(isNamed) : data.groups;
  const technique = techniqueNumber(state.technique);
  const rows = (state.every ? named : named.slice(0, MOST_SHOWN)).map((group) => ({
    group,
    ...figureOf(state, group, group.overall, technique),
  }));
  rows.sort(
    (a, b) => a.small - b.small || (a.small ? a.name.localeCompare(b.name) : b.rate - a.rate),
  );
  return { rows, named: named.length };
}
