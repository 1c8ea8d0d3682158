// A paper's text: it follows the current sentence, and selecting two names in it adds a pair.
const text = document.getElementById("text");
const selectionBar = document.getElementById("selection");
const pieces = [...text.querySelectorAll("[data-at]")];
let firstName;

function showInText() {
  const [aStart, aEnd, bStart, bEnd, ...sentences] = currentCard()?.dataset.inText?.split(" ").map(Number) ?? [];
  let first;
  for (const piece of pieces) {
    const at = Number(piece.dataset.at);
    const isQuoted = sentences.some((start, n) => n % 2 === 0 && start <= at && at < sentences[n + 1]);
    piece.classList.toggle("current", isQuoted);
    piece.classList.toggle("a", aStart <= at && at < aEnd);
    piece.classList.toggle("b", bStart <= at && at < bEnd && aStart !== bStart);
    if (isQuoted) first ??= piece;
  }
  // On a narrow screen the text follows the pairs, and must not pull the page away from them.
  if (first && text.scrollHeight > text.clientHeight) {
    text.scrollTop += first.getBoundingClientRect().top - text.getBoundingClientRect().top - text.clientHeight / 3;
  }
}

// The server counts code points, and a browser halves of them.
function nameIn(range) {
  const paragraph = range.startContainer.parentElement.closest("[data-from]");
  const [, before, name] = range.toString().match(/^(\s*)([^]*?)\s*$/);
  if (!paragraph || !name || name.length > 100) return undefined;
  const lead = new Range();
  lead.setStart(paragraph, 0);
  lead.setEnd(range.startContainer, range.startOffset);
  return { name, at: Number(paragraph.dataset.from) + [...(lead.toString() + before)].length };
}

function markedName(mark) {
  const parts = text.querySelectorAll(`[data-name="${mark.dataset.name}"]`);
  parts.forEach((part) => part.classList.add("chosen"));
  return { name: [...parts].map((part) => part.textContent).join(""), at: parts[0].dataset.at };
}

function forgetSelection() {
  firstName = undefined;
  selectionBar.hidden = true;
  text.querySelectorAll(".chosen").forEach((mark) => mark.classList.remove("chosen"));
}

function openForm(url, second) {
  const values = { first: firstName.name, first_at: firstName.at, ...(second && { second: second.name, second_at: second.at }) };
  htmx.ajax("GET", `${url}&${new URLSearchParams(values)}`, { target: "#form", source: text });
  forgetSelection();
}

function choose(name) {
  if (firstName) return openForm(selectionBar.querySelector("[data-twice]").dataset.form, name);
  firstName = name;
  selectionBar.querySelector("b").textContent = name.name;
  selectionBar.hidden = false;
}

text.addEventListener("click", ({ target, detail: clicks }) => {
  if (selectionBar?.contains(target)) {
    const { form, twice } = target.dataset;
    if (form) openForm(form, twice === undefined ? undefined : firstName);
    else if (target.matches("button")) forgetSelection();
    return;
  }
  const selection = getSelection();
  const mark = target.closest("mark");
  if (mark && clicks > 1) return; // the first click has chosen it
  const selected = selectionBar && !selection.isCollapsed && nameIn(selection.getRangeAt(0));
  if (selected) choose(selected);
  else if (mark && selectionBar && selection.isCollapsed) choose(markedName(mark));
  else if (target.dataset.evidence && selection.isCollapsed) {
    htmx.ajax("GET", `${text.dataset.url}&sentence=${target.dataset.evidence}`, { target: workbench, source: workbench });
  }
});

document.addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]") || event.target.matches("input") || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape" && selectionBar) forgetSelection();
  if (event.key === "t") text.focus();
});

// Until the server has answered, Enter would send what was chosen for the name before.
formDialog.addEventListener("input", ({ target }) => {
  if (target.matches(".two input:not([type=checkbox])")) target.closest(".two").querySelector("select").replaceChildren();
  if (target.matches("[list=known-names]")) document.getElementById("places")?.replaceChildren();
});

workbench.addEventListener("select-card", showInText);
shownAt = performance.now(); // or a second press of "done" would finish this paper too
showInText();
