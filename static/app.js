// On every page: say when a request fails, and refuse an oversized upload before it is sent.
const problem = document.getElementById("problem");

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  problem.hidden = Boolean(detail.successful);
  if (detail.successful) return;
  const { xhr, requestConfig } = detail;
  const isExplained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  let reason = xhr.status ? "Reload the page and try again." : "The server does not answer.";
  if (isExplained) reason = xhr.responseText;
  const what = requestConfig.verb === "post" ? "Your vote was not saved." : "That did not load.";
  problem.textContent = `${what} ${reason}`;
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
