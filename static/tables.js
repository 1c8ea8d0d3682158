// On a narrow screen a table's rows are stacked, and each cell shows its own heading.
function columnsOf(head) {
  const columns = [];
  for (const row of head.rows) {
    let at = 0;
    for (const cell of row.cells) {
      while (columns[at]?.rows > row.rowIndex) at++;
      // A heading over several columns is shown with the first of them.
      (columns[at] ??= { headings: [] }).headings.push(cell.textContent.trim());
      for (const end = at + cell.colSpan; at < end; at++) {
        (columns[at] ??= { headings: [] }).rows = row.rowIndex + cell.rowSpan;
      }
    }
  }
  return columns;
}

function labelCells() {
  for (const head of document.querySelectorAll("thead")) {
    const columns = columnsOf(head);
    for (const row of head.parentElement.querySelectorAll("tbody tr")) {
      let at = 0;
      for (const cell of row.cells) {
        const needsLabel = cell.colSpan === 1 && cell.textContent.trim() && !cell.querySelector("button");
        if (needsLabel && columns[at]) cell.dataset.label = columns[at].headings.join(" · ");
        at += cell.colSpan;
      }
    }
  }
}

labelCells();
document.addEventListener("htmx:afterSwap", labelCells);
