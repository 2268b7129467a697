// The state of the view lives in the address, after the #. Text and controls are both drawn from
// it, so they cannot disagree after Back or a reload, and a link carries all that its sender saw.

const DEFAULTS = {
  article: "",
  span: "",
  least: 0,
  hide: [],
  unquoted: false,
  search: "",
  flagged: false,
  sort: "order",
  reversed: false,
  page: 1,
};

function stateIn(hash) {
  const parameters = new URLSearchParams(hash.slice(1));
  const read = (name, fallback) => {
    if (Array.isArray(fallback)) return parameters.getAll(name);
    if (typeof fallback === "boolean") return parameters.has(name);
    if (typeof fallback === "number") return Math.max(fallback, parseInt(parameters.get(name)) || 0);
    return parameters.get(name) ?? fallback;
  };
  const found = Object.fromEntries(Object.entries(DEFAULTS).map(([name, fallback]) => [name, read(name, fallback)]));
  return { ...found, least: Math.min(found.least, 100) };
}

function hashOf(state) {
  const pairs = Object.entries(state)
    .filter(([name, value]) => value !== DEFAULTS[name])
    .flatMap(([name, value]) => [value].flat().map((each) => [name, each]));
  return `#${new URLSearchParams(pairs)}`;
}

let state = stateIn(location.hash);

// The address of another article or page, under the same filters.
const linkTo = (changes) => hashOf({ ...state, span: "", ...changes });

// Filters replace the history's entry, so Back leads to the last article or list.
function change(changes) {
  state = { ...state, ...changes };
  history.replaceState(null, "", hashOf(state));
  render();
}

// Point a link somewhere, or hide it when there is nowhere to go.
function aim(link, changes) {
  link.hidden = !changes;
  if (changes) link.href = linkTo(changes);
}
