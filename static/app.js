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
