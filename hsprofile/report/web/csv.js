// CSV that a spreadsheet can open, and that can be read again after a spreadsheet has saved it.

// A spreadsheet would run such a cell as a formula. With an apostrophe first, it is text. A cell that already looks
// guarded gets one more, so that taking one off always gives the original.
const guard = (cell) => cell.replace(/^(?='*(\s*[-=+@]|[\t\r]))/, "'");
const unguard = (cell) => cell.replace(/^'(?='*(\s*[-=+@]|[\t\r]))/, "");

/** The byte-order mark tells Excel that the file is UTF-8. */
function toCsv(header, records) {
  const quoted = (cell) => (/[",;\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const rows = [header, ...records.map((record) => header.map((name) => guard(String(record[name] ?? ""))))];
  return `\ufeff${rows.map((row) => `${row.map(quoted).join(",")}\r\n`).join("")}`;
}

/** A cell whose quotation marks do not pair up is null. */
function splitRows(text, separator) {
  const cell = new RegExp(`(?: *"([^"]*(?:""[^"]*)*)" *|([^${separator}\r\n]*))(${separator}|\r\n?|\n|$)`, "g");
  const rows = [[]];
  for (const [, quoted, plain, end] of text.matchAll(cell)) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? (plain.startsWith('"') ? null : plain));
    if (end !== separator) rows.push([]);
  }
  return rows;
}

/** The records below the first row that has all `required` columns, whichever separator it uses. */
function fromCsv(text, required) {
  const names = (row) => row.map((cell) => cell?.trim().toLowerCase());
  for (const separator of ",;\t|") {
    const rows = splitRows(text, separator);
    const start = rows.findIndex((row) => required.every((name) => names(row).includes(name)));
    if (start < 0) continue;
    const broken = rows.findIndex((row, place) => place > start && row.includes(null));
    if (broken >= 0) throw new Error(`a quotation mark in row ${broken + 1} is not closed`);
    const header = names(rows[start]);
    const filled = rows.slice(start + 1).filter((row) => row.join("").trim());
    return filled.map((row) => Object.fromEntries(header.map((name, i) => [name, unguard(row[i] ?? "")])));
  }
  throw new Error(`it has no header with the columns ${required.join(" and ")}`);
}
