// On every page: say when a request fails, and refuse an oversized upload before it is sent.
const problem = document.getElementById("problem");
const formDialog = document.getElementById("form");

function report(message) {
  // Outside an open dialog it would be dimmed, and hidden from screen readers.
  (document.querySelector("dialog[open]") ?? document.body).append(problem);
  problem.textContent = message;
  problem.hidden = false;
}

// A search as one types gives up its request when the next letter comes.
const isReplaced = ({ xhr, elt }) => !xhr.status && elt.getAttribute("hx-sync") === "this:replace";

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const isPoll = detail.elt.getAttribute("hx-trigger")?.startsWith("every");
  if (detail.successful && !isPoll) problem.hidden = true;
  if (detail.successful || isReplaced(detail)) return;
  const { xhr, requestConfig } = detail;
  const isExplained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  let reason = xhr.status ? "Reload the page and try again." : "The server does not answer.";
  if (isExplained) reason = xhr.responseText;
  const what = /\/(vote|reject)\//.test(requestConfig.path) ? "Your vote" : "That";
  report(`${what} ${requestConfig.verb === "post" ? "was not saved" : "did not load"}. ${reason}`);
});

// A form that is loaded into the dialog opens it, and its answer closes it.
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target === formDialog && !formDialog.open) formDialog.showModal();
  if (detail.requestConfig.verb === "post") formDialog?.close();
});
formDialog?.addEventListener("click", ({ target }) => "closes" in target.dataset && formDialog.close());

// On a phone the whole page scrolls, and the next relation must not open at the last one's depth.
document.getElementById("workbench")?.addEventListener("htmx:afterSwap", ({ target }) => {
  const reading = target.querySelector(":scope > .reading");
  if (reading?.getBoundingClientRect().top < 0) reading.scrollIntoView();
});

document.querySelector("[data-largest]")?.addEventListener("change", ({ target }) => {
  const size = [...target.files].reduce((sum, file) => sum + file.size, 0);
  target.setCustomValidity(size > target.dataset.largest ? target.dataset.tooLarge : "");
  target.reportValidity();
});

// A large upload or a PubMed search takes a while: say so, and do not send it twice.
for (const form of document.querySelectorAll("form[data-busy]")) {
  const button = form.querySelector("button");
  const label = button.textContent;
  const show = (isBusy) => {
    button.disabled = isBusy;
    button.textContent = isBusy ? form.dataset.busy : label;
  };
  form.addEventListener("submit", () => show(true));
  form.addEventListener("input", () => show(false));
  window.addEventListener("pageshow", () => show(false));
}

// A refresh between pressing and releasing a button would swallow the click.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const isPolling = detail.target.getAttribute("hx-trigger")?.startsWith("every");
  if (isPolling && detail.target.querySelector("a:active, button:active")) detail.shouldSwap = false;
});
