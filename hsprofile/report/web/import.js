// Decisions in from CSV files, of authors or of posts.
const MAX_IMPORT_BYTES = 50e6;
const RESPELLED = new Map([
  ["true", "1"],
  ["yes", "1"],
  ["false", "0"],
  ["no", "0"],
]);

/** Undoes what a spreadsheet may make of a label: "1.0", "TRUE". */
function meaning(label) {
  const folded = label
    .trim()
    .toLowerCase()
    .replace(/^(\d+)[.,]0*$/, "$1");
  return RESPELLED.get(folded) ?? folded;
}

/** The choice that a record stands for. Only where it has no label does its `decision` count. */
function choiceIn(record) {
  const choices = "text" in record ? POST_CHOICES : authorChoices();
  const given = meaning(record.label) || (meaning(record.decision ?? "") === UNSURE ? UNSURE : "");
  const chosen = choices.find(({ choice }) => meaning(choice) === given);
  if (chosen || !given) return chosen?.choice;
  const known = choices.map(({ choice }) => choice).join(", ");
  throw new Error(`the label of ${clip(record.author, 40)} is “${clip(given, 40)}”, not one of ${known}`);
}

/** The one author or post that a record is about, if this report has it. A post must have the same row and text. */
async function subjectOf(record, namesakes, postsByRow) {
  if (!("text" in record)) {
    const lang = record.lang?.trim().toLowerCase();
    const fitting = namesakes.filter((author) => namesakes.length === 1 || author.lang === lang);
    return fitting.length === 1 ? fitting[0] : undefined;
  }
  const spaced = (text) => text.trim().replace(/\s+/g, " ");
  if (!postsByRow.has(namesakes)) {
    const posts = (await Promise.all(namesakes.map(postsOf))).flat();
    postsByRow.set(
      namesakes,
      Map.groupBy(posts, (post) => post.row),
    );
  }
  return postsByRow
    .get(namesakes)
    .get(Number(record.row))
    ?.find((post) => spaced(post.text) === spaced(record.text));
}

async function readRecords(file) {
  if (file.size > MAX_IMPORT_BYTES) throw new Error(`it is larger than ${MAX_IMPORT_BYTES / 1e6} MB`);
  const text = await new Promise((resolve, reject) => {
    // unlike `file.text()`, this honours a byte-order mark
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
  const records = fromCsv(text, ["author", "label"]);
  const isGarbled = (record) => `${record.author}${record.note}`.includes("\ufffd");
  if (records.some(isGarbled)) throw new Error("it is not UTF-8: save it as “CSV UTF-8”");
  return records;
}

/** The changes by their subjects' keys, and the records that match nothing. An empty cell erases nothing. */
async function changesIn(records) {
  const authorsById = Map.groupBy(report.authors, (author) => author.id.trim());
  const [changes, unmatched, postsByRow] = [new Map(), [], new Map()];
  for (const record of records) {
    const given = Object.entries({ choice: choiceIn(record), note: record.note }).filter(([, value]) => value);
    const change = Object.fromEntries(given);
    const namesakes = authorsById.get(record.author.trim());
    const subject = namesakes && (await subjectOf(record, namesakes, postsByRow));
    const earlier = changes.get(subject?.key);
    if (earlier && earlier.choice !== change.choice) {
      throw new Error(`two rows disagree about ${clip(record.author, 40)}`);
    }
    if (!subject) unmatched.push(record);
    else if (given.length) changes.set(subject.key, change);
  }
  return { changes, unmatched };
}

function doubtsAbout(records, changes) {
  const isForeign = (record) => record.report?.trim() && record.report.trim() !== report.key;
  const isReplacing = ([key, change]) =>
    Object.entries(change).some(([field, value]) => ![value, ""].includes(decisionOn({ key })[field]));
  const nReplaced = [...changes].filter(isReplacing).length;
  return [
    records.some(isForeign) && "It was made for another input or model.",
    nReplaced && `It would replace ${count(nReplaced, "decision")} here.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Takes all of a file's matching rows or, if the file is at fault, none. Returns what happened. */
async function importFile(file) {
  const records = await readRecords(file);
  const { changes, unmatched } = await changesIn(records);
  const doubts = changes.size && doubtsAbout(records, changes);
  if (doubts && !confirm(`Import ${file.name}? ${doubts}`)) return "not imported";
  for (const [key, change] of changes) decide({ key }, change);
  const imported = `imported ${count(changes.size, "decision")}`;
  if (!unmatched.length) return imported;
  const first = clip(unmatched[0].author, 40);
  return `${imported}; ${count(unmatched.length, "row")} matched nothing here, the first by ${first}`;
}

async function importFiles(files) {
  const outcomes = [];
  for (const file of files) {
    const outcome = await importFile(file).catch((error) => `nothing was imported, because ${error.message}`);
    outcomes.push(`${file.name}: ${outcome}.`);
  }
  showDecisions();
  tell(outcomes.join(" "));
}
