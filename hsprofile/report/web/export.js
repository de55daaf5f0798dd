// Decisions out to CSV files. `label` is empty where the reviewer was unsure or left only a note.
const AUTHOR_COLUMNS = ["author", "lang", "label", "decision", "note", "handle", "report"];
const POST_COLUMNS = ["author", "lang", "row", "id", "text", "label", "decision", "note", "report"];

const decidedPostKeys = () => [...decisions.keys()].filter((key) => !authorsByKey.has(key));

function recordOf(author, subject, choices) {
  const { choice, note } = decisionOn(subject);
  const label = report.labels.includes(choice) ? choice : "";
  const decision = choiceInWords(subject, choices);
  return { author: author.id, lang: author.lang, label, decision, note, report: report.key };
}

function exportAuthors() {
  const decided = report.authors.filter((author) => decisions.has(author.key));
  const records = decided.map((author) => ({ ...recordOf(author, author, authorChoices()), handle: author.handle }));
  download("author", AUTHOR_COLUMNS, records);
}

async function exportPosts() {
  const authorKeys = new Set(decidedPostKeys().map((key) => key.slice(0, key.lastIndexOf("\n"))));
  const records = [];
  for (const author of report.authors.filter(({ key }) => authorKeys.has(key))) {
    for (const post of (await postsOf(author)).filter(({ key }) => decisions.has(key))) {
      const own = { label: decisionOn(post).choice, lang: post.lang, row: post.row, id: post.id, text: post.text };
      records.push({ ...recordOf(author, post, POST_CHOICES), ...own });
    }
  }
  download("post", POST_COLUMNS, records);
}

function download(noun, header, records) {
  if (!records.length) return tell(`There is no decision on any ${noun} to export yet.`);
  const address = URL.createObjectURL(new Blob([toCsv(header, records)], { type: "text/csv" }));
  html("a", { href: address, download: `${noun}-decisions.csv` }).click();
  tell(`Exported ${count(records.length, "decision")} as ${noun}-decisions.csv.`);
}
