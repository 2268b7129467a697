// The two charts, as SVG. A chart carries its own title, caption and colours, so the code that
// draws it on the page also draws the file that a reader saves.
//
// A figure is {name, period, articles, small, rate, low, high, description, address}.
// A look is {width, ink, muted, rule, paper, mark, linked}.

const FONT = "Helvetica, Arial, sans-serif";
const NARROW = 560;
const ruler = document.createElement("canvas").getContext("2d");

function widthOf(text, size = 13, weight = 400) {
  ruler.font = `${weight} ${size}px ${FONT}`;
  return ruler.measureText(text).width;
}

/** Breaks text into lines at spaces, and within a word only if it is longer than a line. */
function wrapped(text, width, size, weight) {
  const fits = (line) => widthOf(line.trimEnd(), size, weight) <= width;
  const lines = [""];
  for (const word of text.split(/(?<= )/)) {
    for (const piece of fits(word) ? [word] : word) {
      if (lines.at(-1) && !fits(lines.at(-1) + piece)) lines.push("");
      lines[lines.length - 1] += piece;
    }
  }
  return lines.map((line) => line.trimEnd());
}

const label = (text, x, y, fill, more) => svg("text", { x, y, fill, ...more }, text);
const rule = (x1, y1, x2, y2, stroke, more) => svg("line", { x1, y1, x2, y2, stroke, ...more });

/** Wrapped text below `top`, and the height that it takes. */
function paragraph(text, x, top, width, fill, size = 13, weight = 400) {
  const step = size + 4;
  const font = { "font-size": size, "font-weight": weight };
  const lines = wrapped(text, width, size, weight);
  const nodes = lines.map((line, index) => label(line, x, top + size + index * step, fill, font));
  return [nodes, lines.length * step];
}

/** Round values from 0 upwards. Small groups may not stretch the axis, or they would squash it. */
function ticksFor(figures, most) {
  const highest = (values) => values.reduce((a, b) => Math.max(a, b), 0);
  const sure = highest(figures.filter((each) => !each.small).map((each) => each.high));
  const rates = highest(figures.map((each) => each.rate));
  const top = (sure ? Math.max(sure, Math.min(rates, 2 * sure)) : 1.3 * rates) || 1;
  const power = 10 ** Math.floor(Math.log10(top / most));
  const step = [1, 2, 5, 10].map((each) => each * power).find((each) => top / each <= most);
  return Array.from({ length: Math.ceil(top / step) + 1 }, (_, i) => +(i * step).toPrecision(6));
}

/** A rate and its interval. `at` turns a value into [x, y], and an arrow marks what is cut off. */
function estimate(figure, at, top, look, { thickness, radius, turn }) {
  if (figure.rate === null) return [];
  const [low, high, dot] = [figure.low, figure.high, figure.rate].map((v) => at(Math.min(v, top)));
  const opacity = figure.small ? 0.33 : 0.6;
  const nodes = [rule(...low, ...high, look.mark, { "stroke-width": thickness, opacity })];
  if (figure.high > top) {
    const transform = `translate(${high}) rotate(${turn})`;
    nodes.push(svg("path", { d: "M0-4.5 7 0 0 4.5z", transform, fill: look.mark, opacity }));
  }
  if (figure.rate <= top) {
    const paint = { fill: figure.small ? look.paper : look.mark, stroke: look.mark };
    nodes.push(svg("circle", { cx: dot[0], cy: dot[1], r: radius, "stroke-width": 1.5, ...paint }));
  }
  return nodes;
}

/** On the page, a figure is a link to its passages over the area [x, y, width, height]. */
function linked(figure, [x, y, width, height], look, ...nodes) {
  const title = svg("title", {}, figure.description);
  if (!look.linked) return svg("g", {}, title, nodes);
  const target = svg("rect", { x, y, width, height, fill: "transparent", class: "target" });
  const link = svg("a", { href: figure.address }, title, target, nodes);
  // Voice control finds a link by the words that it shows. The title is then read out after them.
  const texts = [...link.querySelectorAll("text")];
  for (const text of texts) text.after(" ");
  const shown = texts.map((text) => text.textContent).join(" ");
  link.setAttribute("aria-label", shown || figure.description);
  return link;
}

/** Puts a title above and a caption below what `draw(top)` gives as [nodes, bottom]. */
function framed({ title, subtitle, caption }, look, draw) {
  const { width } = look;
  const [heading, headingHeight] = paragraph(title, 0, 0, width, look.ink, 16, 700);
  const [unit, unitHeight] = paragraph(subtitle, 0, headingHeight, width, look.muted);
  const [body, bottom] = draw(headingHeight + unitHeight + 14);
  const [note, noteHeight] = paragraph(caption, 0, bottom + 12, width, look.muted, 11);
  const margin = look.linked ? 0 : 20;
  const size = { width: width + 2 * margin, height: bottom + 12 + noteHeight + 2 * margin };
  return svg(
    "svg",
    {
      ...size,
      viewBox: `${-margin} ${-margin} ${size.width} ${size.height}`,
      role: look.linked ? "group" : "img",
      "aria-label": `${title}. ${subtitle}`,
      "font-family": FONT,
      "font-size": 13,
    },
    svg("rect", { x: -margin, y: -margin, ...size, fill: look.paper }),
    [heading, unit, body, note],
  );
}

/** A row for each figure, in the given order. On a narrow screen the name is above the interval. */
function rankingChart(figures, words, look) {
  const { width } = look;
  const narrow = width < NARROW;
  const numbersOf = (each) => `${decimal(each.rate)} (${decimal(each.low)}–${decimal(each.high)})`;
  const widest = (texts) => Math.max(0, ...texts.map((text) => widthOf(text)));
  const numbers = widest(figures.map(numbersOf)) + 24;
  const articles = narrow ? 0 : 70;
  const names = narrow
    ? width - numbers
    : Math.min(0.3 * width, widest(figures.map((each) => each.name)) + 1);
  const [left, right] = narrow ? [8, width - 14] : [names + 20, width - articles - numbers];
  const ticks = ticksFor(figures, narrow ? 4 : 7);
  const xOf = (value) => left + ((right - left) * value) / ticks.at(-1);
  const end = { "text-anchor": "end" };
  const small = { "font-size": 11 };

  return framed(words, look, (top) => {
    const middle = { ...small, "text-anchor": "middle" };
    const nodes = ticks.map((tick) => label(tick, xOf(tick), top + 10, look.muted, middle));
    if (!narrow) {
      nodes.push(
        label("Rate (interval)", width - articles, top + 10, look.muted, { ...end, ...small }),
      );
      nodes.push(label("Articles", width, top + 10, look.muted, { ...end, ...small }));
    }
    let y = top + 16;
    figures.forEach((figure, index) => {
      if (figure.small && !figures[index - 1]?.small) {
        nodes.push(label("Too small to rank", 0, y + 20, look.muted, { "font-weight": 700 }));
        y += 26;
      }
      const ink = figure.small ? look.muted : look.ink;
      const [name, nameHeight] = paragraph(figure.name, 0, y + 5, names, ink);
      const height = nameHeight + (narrow ? 27 : 11);
      const level = narrow ? y + height - 11 : y + 14;
      const grid = ticks.map((tick) =>
        rule(
          xOf(tick),
          narrow ? level - 7 : y,
          xOf(tick),
          narrow ? level + 7 : y + height,
          look.rule,
        ),
      );
      const shape = { thickness: 3, radius: 4.5, turn: 0 };
      const marks = estimate(figure, (value) => [xOf(value), level], ticks.at(-1), look, shape);
      const values = [label(numbersOf(figure), width - articles, y + 18, ink, end)];
      if (!narrow)
        values.push(label(figure.articles.toLocaleString("en"), width, y + 18, ink, end));
      nodes.push(linked(figure, [0, y, width, height], look, grid, name, marks, values));
      y += height;
    });
    return [nodes, y];
  });
}

/** A panel for each of `trends`, which are {name, figures}. All share both axes. */
function trendChart(trends, periods, words, look) {
  const GAP = 24;
  const rows = Math.ceil(trends.length / Math.max(1, Math.floor(look.width / 340)));
  const columns = Math.ceil(trends.length / rows) || 1;
  const width = (look.width - GAP * (columns - 1)) / columns;
  const ticks = ticksFor(
    trends.flatMap((trend) => trend.figures),
    5,
  );

  return framed(words, look, (top) => {
    const nodes = [];
    let y = top;
    for (let first = 0; first < trends.length; first += columns) {
      const row = trends.slice(first, first + columns);
      const xOf = (column) => column * (width + GAP);
      const names = row.map((trend, i) =>
        paragraph(trend.name, xOf(i), y, width, look.ink, 13, 700),
      );
      y += Math.max(...names.map(([, height]) => height)) + 12;
      const height = columns > 1 || width < NARROW ? 120 : 200;
      row.forEach((trend, i) => {
        const panel = trendPanel(trend.figures, periods, ticks, [xOf(i), y, width, height], look);
        nodes.push(svg("g", { class: "panel" }, names[i][0], panel));
      });
      y += height + 32;
    }
    return [nodes, y - 12];
  });
}

function trendPanel(figures, periods, ticks, [x, y, width, height], look) {
  const left = x + Math.max(...ticks.map((tick) => widthOf(tick, 11))) + 6;
  const step = (x + width - left) / periods.length;
  const places = new Map(periods.map((period, index) => [period, index]));
  const xOf = (period) => left + step * (places.get(period) + 0.5);
  const yOf = (value) => y + height * (1 - Math.min(1, value / ticks.at(-1)));
  const anchored = (anchor) => ({ "font-size": 11, "text-anchor": anchor });

  const grid = ticks.map((tick) => [
    rule(left, yOf(tick), x + width, yOf(tick), tick ? look.rule : look.muted),
    label(tick, left - 6, yOf(tick) + 4, look.muted, anchored("end")),
  ]);
  const nameWidth = widthOf(periods[0], 11);
  const stride = Math.ceil((nameWidth + 14) / step);
  const names = periods
    .filter(
      (period) => xOf(period) - nameWidth / 2 >= x && xOf(period) + nameWidth / 2 <= x + width,
    )
    .filter((_, index) => index % stride === 0)
    .map((period) => [
      rule(xOf(period), y + height, xOf(period), y + height + 4, look.muted),
      label(period, xOf(period), y + height + 17, look.muted, anchored("middle")),
    ]);
  // A line joins only neighbouring periods, and is dotted where one has too little text.
  const joins = figures.slice(1).flatMap((figure, index) => {
    const ends = [figures[index], figure];
    const adjacent = places.get(figure.period) - places.get(ends[0].period) === 1;
    if (!adjacent || ends.some((each) => each.rate === null || each.rate > ticks.at(-1))) return [];
    const dots = ends.some((each) => each.small) && { "stroke-dasharray": "1.5 3" };
    const points = ends.flatMap((each) => [xOf(each.period), yOf(each.rate)]);
    return rule(...points, look.mark, { "stroke-width": 1.5, ...dots });
  });
  const radius = Math.max(1.5, Math.min(3.5, step / 2.5));
  const shape = { thickness: Math.min(3, radius), radius, turn: -90 };
  const points = figures.map((figure) => {
    const at = (value) => [xOf(figure.period), yOf(value)];
    const area = [xOf(figure.period) - step / 2, y, step, height];
    return linked(figure, area, look, estimate(figure, at, ticks.at(-1), look, shape));
  });
  return [grid, names, joins, points];
}
