// What the reviewer concludes, of authors and posts by their keys: {choice, note}. A choice is a label or UNSURE.
// Each is stored by itself, so that two tabs of one report do not overwrite each other's work.
const UNSURE = "unsure";
const POST_CHOICES = [
  { choice: "1", words: "hateful", key: "h" },
  { choice: "0", words: "not hateful", key: "x" },
];
const decisions = new Map();
const storagePrefix = () => `hsprofile:${report.key}:`;
const decisionOn = (subject) => decisions.get(subject.key) ?? { choice: "", note: "" };

function authorChoices() {
  const labels = hasSpreaderLabels() ? ["1", "0"] : report.labels;
  const keyOf = (label, place) => (hasSpreaderLabels() ? label : "123456789"[place]);
  const choices = labels.map((label, place) => ({
    choice: label,
    words: labelInWords(label),
    key: keyOf(label, place),
  }));
  return labels.includes(UNSURE) ? choices : [...choices, { choice: UNSURE, words: UNSURE, key: "u" }];
}

const choiceInWords = (subject, choices) => choices.find(({ choice }) => choice === decisionOn(subject).choice)?.words;

function withStorage(action) {
  try {
    action(localStorage);
  } catch {
    if ($("unstored").hidden) {
      $("unstored").hidden = false;
      $("unstored").scrollIntoView();
    }
    window.onbeforeunload = (event) => {
      if (decisions.size) event.preventDefault();
    };
  }
}

function loadDecisions() {
  withStorage((storage) => {
    const names = Object.keys(storage).filter((name) => name.startsWith(storagePrefix()));
    for (const name of names) takeStored(name, storage.getItem(name));
  });
}

function takeStored(name, json) {
  const key = name.slice(storagePrefix().length);
  if (json === null) decisions.delete(key);
  else decisions.set(key, JSON.parse(json));
}

function decide(subject, changes) {
  const decision = { ...decisionOn(subject), ...changes };
  const name = storagePrefix() + subject.key;
  const json = decision.choice || decision.note ? JSON.stringify(decision) : null;
  takeStored(name, json);
  withStorage((storage) => (json ? storage.setItem(name, json) : storage.removeItem(name)));
}

/** Making the same choice again takes it back. */
function toggleChoice(subject, choice) {
  decide(subject, { choice: decisionOn(subject).choice === choice ? "" : choice });
  showDecisions();
}

function forgetDecisions() {
  if (!confirm(`Delete this report's ${count(decisions.size, "decision")} and notes from this browser?`)) return;
  for (const key of [...decisions.keys()]) decide({ key }, { choice: "", note: "" });
  showDecisions();
}

/** Buttons for each choice, and a note. `refreshDecisionControls` keeps them current. */
function decisionControls(subject, choices, noteLabel) {
  const buttons = choices.map(({ choice, words, key }) =>
    button(
      () => toggleChoice(subject, choice),
      { "data-choice": choice, "aria-keyshortcuts": key ?? null },
      sentence(words),
      key && html("kbd", { "aria-hidden": true }, key),
    ),
  );
  const note = html("textarea", { rows: 1, placeholder: noteLabel, "aria-label": noteLabel });
  note.oninput = () => decide(subject, { note: note.value });
  note.onchange = () => showProgress();
  const controls = html("div", { class: "decide control" }, ...buttons, note);
  controls.subject = subject;
  return refreshDecisionControls(controls);
}

function refreshDecisionControls(controls) {
  const { choice, note } = decisionOn(controls.subject);
  for (const each of controls.querySelectorAll("button")) each.ariaPressed = each.dataset.choice === choice;
  controls.querySelector("textarea").value = note;
  return controls;
}
