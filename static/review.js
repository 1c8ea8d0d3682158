// The keyboard of the review screen and of a paper's page. A key presses the control that names it in `data-key`.
const workbench = document.getElementById("workbench");
const cards = () => [...workbench.querySelectorAll(".card")].filter((card) => !card.closest("details:not([open])"));
const currentCard = () => workbench.querySelector(".card.current");
const reasons = [...document.querySelectorAll("[data-reason]")].map((one) => one.dataset.reason);
// Nobody reads a sentence in less; a vote that soon was meant for the one before.
const LEAST_READING_MS = 200;
let queueScroll = 0;
let shownAt = -Infinity;
let reason;

function select(card) {
  currentCard()?.classList.remove("current");
  card?.classList.add("current");
  workbench.dispatchEvent(new Event("select-card"));
}

function step(by) {
  const card = cards()[cards().indexOf(currentCard()) + by];
  if (card) {
    card.focus({ preventScroll: true });
    card.scrollIntoView({ block: "nearest" });
  } else if (by > 0) {
    workbench.querySelector(".more-sentences")?.click();
  }
}

// Wholly, or filling the pane if it is too tall for it.
function isOnScreen(element) {
  if (!element || element.closest("details:not([open])")) return false;
  const own = element.getBoundingClientRect();
  const pane = workbench.querySelector(".reading").getBoundingClientRect();
  const [top, bottom] = [Math.max(pane.top, 0), Math.min(pane.bottom, innerHeight)];
  const shown = Math.min(own.bottom, bottom) - Math.max(own.top, top);
  return shown >= Math.min(own.height, (bottom - top) * 0.8) - 2;
}

// Accepting confirms the experiments too.
const isReadable = (card) => Boolean(card) && [...card.querySelectorAll(".sentence, .experiments")].every(isOnScreen);

// A key votes only on what is in view. Otherwise it shows what a second press would vote on.
function mayVote(control) {
  const isOnCard = control.closest(".card");
  const isOwn = (card) => !card.closest(".orthologous");
  if (isReadable(currentCard()) && (isOnCard || isOwn(currentCard()))) return true;
  const candidates = cards().filter((card) => isOnCard || isOwn(card));
  const card = candidates.find(isReadable) ?? candidates.find((one) => one === currentCard()) ?? candidates[0];
  select(card);
  if (!isReadable(card)) card.querySelector(".sentence").scrollIntoView({ block: "center" });
  report("That sentence was out of view, so nothing was saved. Press again to vote on the marked one.");
  return false;
}

function controlFor(key) {
  return [...workbench.querySelectorAll("[data-key]")].find(
    (control) => control.dataset.key.split(" ").includes(key) && !control.closest(".card:not(.current)"),
  );
}

function showRelation() {
  select(cards()[0]);
  const list = document.getElementById("relations");
  if (!list) return;
  list.scrollTop = queueScroll;
  list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  // For a moment, a dialog that has closed keeps the focus.
  if (event.target.matches("input, textarea, select") && !event.target.closest("dialog")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  const key = event.key.toLowerCase();
  if (key === "j" || key === "k") return step(key === "j" ? 1 : -1);
  const control = controlFor(reasons[key - 1] ? "r" : key);
  // A held key must not vote on relations that nobody has read.
  if (!control || (event.repeat && control.hasAttribute("hx-post"))) return;
  event.preventDefault();
  if (control.matches("input")) return control.focus();
  if (control.hasAttribute("hx-post") && key !== "u" && !control.closest("[data-of-paper]") && !mayVote(control)) return;
  reason = reasons[key - 1];
  control.click();
  reason = undefined;
  if (control.matches("summary")) control.scrollIntoView({ block: "nearest" });
});

workbench.addEventListener("focusin", ({ target }) => {
  if (target.closest(".card")) select(target.closest(".card"));
});

workbench.addEventListener("click", (event) => {
  const dialog = event.target.closest("[data-opens]")?.dataset.opens;
  const opened = event.target.closest("a[href^='#']")?.hash;
  if (opened) document.querySelector(opened).open = true;
  if (dialog) document.getElementById(dialog).showModal();
});

workbench.addEventListener("htmx:configRequest", ({ detail }) => {
  if (reason) detail.parameters.reason = reason;
  if (detail.elt.dataset.experiments) detail.parameters.experiments = detail.elt.dataset.experiments;
});

// The second half of a double click or a double key press would land on the next relation.
workbench.addEventListener("htmx:confirm", (event) => {
  const { verb, triggeringEvent, elt } = event.detail;
  const isTyping = "waitsForTyping" in elt.dataset && (document.activeElement.matches("input") || formDialog.open);
  if (isTyping || (verb === "post" && triggeringEvent?.detail > 1)) event.preventDefault();
  if (verb === "post" && elt.dataset.key !== "u" && performance.now() - shownAt < LEAST_READING_MS) {
    event.preventDefault();
    report("That came too soon after the last key, and was not counted.");
  }
});

workbench.addEventListener("htmx:beforeSwap", () => {
  queueScroll = document.getElementById("relations")?.scrollTop ?? 0;
});

workbench.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target === workbench) {
    shownAt = performance.now();
    showRelation();
  }
  // What a key has unfolded may have opened below the edge of the window.
  if (target.matches(".history, .abstract")) target.parentElement.scrollIntoView({ block: "nearest" });
  if (target.matches(".graph")) {
    target.querySelector(".matched")?.scrollIntoView({ block: "nearest", inline: "center" });
  }
});

formDialog.addEventListener("change", ({ target }) => {
  const unidentified = target.name === "taxon" && target.form.querySelector("[value=unidentified]");
  if (unidentified && !target.form.querySelector("[value^='accession:']:checked")) unidentified.checked = true;
});

formDialog.addEventListener("click", ({ target }) => {
  if (target.matches("[data-removes]")) target.closest("fieldset").remove();
  if (!target.closest("[data-adds]")) return;
  const row = document.getElementById("new-experiment").content.firstElementChild.cloneNode(true);
  document.getElementById("experiments").append(row);
  htmx.process(row);
  row.querySelector("input").focus();
});

formDialog.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  const adds = event.shiftKey && formDialog.querySelector("[data-adds]");
  if (adds || event.target.matches("[data-enter-sends], .experiment select")) {
    event.preventDefault();
    adds ? adds.click() : event.target.form.requestSubmit();
  }
});

showRelation();
