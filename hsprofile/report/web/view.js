// The reviewer's place. It lives in the address, so that reloading, Back and links all come back to it.
const FILTERS = ["search", "verdict", "target", "decision", "mistake", "lang"];
const VIEW_FIELDS = ["author", "post", ...FILTERS, "cut", "page"];
const view = {};

function readView() {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const name of VIEW_FIELDS) view[name] = given.get(name) ?? "";
}

function addressWith(changes) {
  const fields = Object.entries({ ...view, ...changes }).filter(([, value]) => value !== "");
  return `#${new URLSearchParams(fields)}`;
}

/** With `asStep`, Back undoes the change. */
function setView(changes, { asStep = false } = {}) {
  history[asStep ? "pushState" : "replaceState"](null, "", addressWith(changes));
  readView();
}

const openAuthor = () => authorsByKey.get(view.author);
