// Making elements and words. Text goes in as text nodes, and never as markup.

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat(Infinity));
  return node;
}

const html = (name, attributes, ...children) =>
  filled(document.createElement(name), attributes, children);

const svg = (name, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

const find = (selector) => document.querySelector(selector);

const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\u202b\u2067\ufb1d-\ufdff\ufe70-\ufefc]/;

/** Keeps a name that runs right to left from reordering the words and numbers around it. */
const isolated = (text) => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

const counted = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** A rate, with enough decimals that a rare technique does not read as absent. */
function decimal(rate) {
  if (rate === null) return "–";
  if (rate > 0 && rate < 0.01) return rate.toPrecision(1);
  return rate.toFixed(rate > 0 && rate < 1 ? 2 : 1);
}

/** Makes rows of links one stop for the Tab key. The arrow keys move among them. */
function steerByArrows(rows) {
  let stop = rows[0]?.[0];
  rows.forEach((links, row) =>
    links.forEach((link, column) => {
      link.setAttribute("tabindex", link === stop ? 0 : -1);
      link.addEventListener("keydown", (event) => {
        const nearest = (others) => others?.[Math.min(column, others.length - 1)];
        const next = {
          ArrowLeft: links[column - 1],
          ArrowRight: links[column + 1],
          ArrowUp: nearest(rows[row - 1]),
          ArrowDown: nearest(rows[row + 1]),
        }[event.key];
        // With Alt, the arrows are the browser's Back and Forward.
        if (!next || event.altKey || event.metaKey) return;
        event.preventDefault();
        stop.setAttribute("tabindex", -1);
        (stop = next).setAttribute("tabindex", 0);
        next.focus();
      });
    }),
  );
}
