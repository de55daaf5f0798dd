// Building elements. Strings become text nodes, so markup in a post or an id is shown and never run.
const $ = (id) => document.getElementById(id);

/** An attribute that starts with "on" is a handler. Null attributes and empty children are left out. */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value !== null) node.setAttribute(name, value);
  }
  return setChildren(node, children);
}

function setChildren(node, children) {
  node.replaceChildren();
  for (const child of children) if (child) node.append(child);
  return node;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const button = (onclick, attributes, ...children) =>
  html("button", { type: "button", onclick, ...attributes }, ...children);
const quiet = (text) => text && html("p", { class: "quiet" }, text);

/** Tell the reviewer the outcome of something that they did. With no message, the last one is cleared. */
function tell(message = "") {
  $("message").textContent = message;
  $("message").hidden = !message;
  if (message) $("message").scrollIntoView({ block: "nearest" });
}

/** Without the controls that reverse the text after them, and without towers of accents. */
const legible = (text) => text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "").replace(/(\p{M}{3})\p{M}+/gu, "$1");

function clip(text, length) {
  const characters = [...legible(text)];
  return characters.slice(0, length).join("") + (characters.length > length ? "…" : "");
}

const distinct = (values) => [...new Set(values)];
