// Search: whole words and phrases, in any letter case, with or without accents. "ñ" is a letter of its own.
const WORD_CHARACTER = String.raw`[\p{L}\p{N}\p{M}]`;
const APOSTROPHES = "'’‘ʼ´`";
const ACCENTED = Array.from({ length: 0xa0 }, (_, i) => String.fromCharCode(0xe0 + i)).filter((c) => c !== "ñ");
const bare = (letter) => (ACCENTED.includes(letter) ? letter.normalize("NFD")[0] : letter);

function characterPattern(character) {
  if (character === "*") return `${WORD_CHARACTER}{0,40}`;
  if (character === " ") return String.raw`\s+`;
  if (APOSTROPHES.includes(character)) return `[${APOSTROPHES}]`;
  if (character === "ñ") return "(?:ñ|n\u0303)";
  const letter = bare(character);
  const spellings = [letter, ...ACCENTED.filter((each) => bare(each) === letter)];
  const escaped = spellings.map((each) => `\\u{${each.codePointAt(0).toString(16)}}`).join("");
  return `[${escaped}]${letter === "n" ? "(?!\u0303)" : ""}[\u0300-\u036f]*`;
}

/** Patterns for a query in posts and in names, where the start of a word is enough. Null if nothing is asked. */
function patternsFor(query) {
  const asked = query
    .normalize("NFC")
    .toLowerCase()
    .replace(/^\s*["“](.*)["”]\s*$/, "$1");
  const characters = [...asked.trim().replace(/\s+/g, " ").replace(/\*+/g, "*")];
  if (!characters.length) return null;
  const isInWord = (character) => /[\p{L}\p{N}*]/u.test(character);
  const body = characters.map(characterPattern).join("");
  const start = isInWord(characters[0]) ? `(?<!${WORD_CHARACTER})` : "";
  const end = isInWord(characters.at(-1)) ? `(?!${WORD_CHARACTER})` : "";
  return { post: new RegExp(start + body + end, "giu"), name: new RegExp(start + body, "giu") };
}

const hasMatch = (text, pattern) => text.search(pattern) >= 0;

/** The latest search: `found` maps each matching author to how many of their posts match. */
let search = { query: "", patterns: null, found: null };

async function runSearch(query) {
  const patterns = patternsFor(query);
  const found = patterns && new Map();
  for (const author of patterns ? report.authors : []) {
    const feed = await feedOf(author);
    if (query !== view.search) return; // a newer search has taken over
    const texts = Object.values(feed?.columns.text ?? []);
    const nPosts = texts.filter((text) => hasMatch(text, patterns.post)).length;
    const names = [author.id, author.handle && `@${author.handle}`];
    if (nPosts || hasMatch(names.join("\n"), patterns.name)) found.set(author, nPosts);
  }
  search = { query, patterns, found };
}

/** The text as nodes, with the matches of `pattern` and the whole pieces in `words` marked. */
function markedText(text, pattern, words = []) {
  const classes = Array(text.length).fill("");
  const paint = (match, name) => classes.fill(name, match.index, match.index + match[0].length);
  for (const piece of text.matchAll(/\S+/g)) if (words.includes(piece[0])) paint(piece, "word");
  for (const match of pattern ? text.matchAll(pattern) : []) paint(match, "match");
  const nodes = document.createDocumentFragment();
  for (let start = 0, end = 1; end <= text.length; end++) {
    if (classes[end] === classes[start]) continue;
    const run = text.slice(start, end);
    nodes.append(classes[start] ? html("mark", { class: classes[start] }, run) : run);
    start = end;
  }
  return nodes;
}
