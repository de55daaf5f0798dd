// The data that Python packed into the page. shapes.py says what each field means.
/**
 * @typedef {{marked: boolean, offensive: boolean, kind: ?string, target: ?string, probability: ?number,
 *   words: string[]}} Remark
 * @typedef {{columns: Object<string, Array|Object>, n_read: number, remarks: Object<number, Remark>}} Feed
 * @typedef {{id: string, lang: string, handle: ?string, probability: ?number, label: ?string, note: ?string,
 *   truth: ?string, n_posts: number, n_hateful: ?number, targets: Array<[string, number]>, held: ?string,
 *   chunk: ?number}} Row
 * @typedef {{model: string, judges_hate: boolean, labels: string[], positive: ?string, cuts: Object<string, number>,
 *   prevalences: Object<string, number>, min_hateful: number, key: string, n_traced: number,
 *   on_training_authors: boolean, calibration: number[][], authors: Row[]}} Report
 */

/** @type {Report} */
let report;
const authorsByKey = new Map();
const chunks = [];

async function unpack(id) {
  const packed = atob($(id).textContent);
  const bytes = new Uint8Array(packed.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = packed.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

async function loadReport() {
  report = await unpack("report");
  report.authors.forEach((author, place) => {
    author.rank = place + 1;
    author.key = `${author.lang}/${author.id}`;
    authorsByKey.set(author.key, author);
  });
}

/** @returns {Promise<?Feed>} */
async function feedOf(author) {
  if (author.chunk === null) return null;
  chunks[author.chunk] ??= unpack(`chunk-${author.chunk}`);
  return (await chunks[author.chunk])[author.rank];
}

/** The author's posts that are in the page and not blank: oldest first if all have dates, else in the input's order. */
async function postsOf(author) {
  const feed = await feedOf(author);
  if (!feed) return [];
  const columns = Object.entries(feed.columns);
  const posts = Object.keys(feed.columns.text)
    .map((place) => ({
      ...Object.fromEntries(columns.map(([name, column]) => [name, column[place]])),
      ...feed.remarks[place],
      key: `${author.key}\n${place}`,
      place: Number(place),
      foreign: place >= feed.n_read,
    }))
    .filter((post) => post.text.trim());
  const byTime = posts.every(isDated);
  return posts.sort((a, b) => (byTime && a.time - b.time) || (a.file ?? 0) - (b.file ?? 0) || a.row - b.row);
}

const isDated = (post) => typeof post.time === "number";
