"use strict";
// Small helpers. Text reaches the page only as text nodes, never as markup.

const one = (selector, root = document) => root.querySelector(selector);
const every = (selector, root = document) => [...root.querySelectorAll(selector)];
const number = new Intl.NumberFormat("en").format;
const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const oneLine = (text) => text.replace(/\s+/g, " ").trim();

// Cut off and not rounded, so that a span that a filter of 60% hides never reads as 60%.
const percent = (share) => `${(Math.floor(share * 1000 + 1e-9) / 10).toFixed(1)}%`;

function element(name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const button = (text, onclick, properties) => element("button", { type: "button", onclick, ...properties }, text);

const NOTICE_MS = 2500;
let noticeTimer;

function announce(message) {
  one("#notice").textContent = message;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => one("#notice").replaceChildren(), NOTICE_MS);
}
