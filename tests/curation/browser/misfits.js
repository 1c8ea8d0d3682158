// What runs off the side of the window or of its box, and text squeezed to a word a line.
() => {
  const found = [];
  const root = document.querySelector("dialog[open]") ?? document.body;
  const named = (element) => `<${element.localName} ${element.className}> ${element.textContent.trim().slice(0, 40)}`;
  // These scroll sideways, or end in an ellipsis, on purpose.
  const isMeant = (element) => element.closest(".scroller, #relations, svg, select, textarea")
    || getComputedStyle(element).textOverflow === "ellipsis";

  if (document.documentElement.scrollWidth > innerWidth) found.push("the page is too wide");
  for (const element of [root, ...root.querySelectorAll("*")]) {
    if (!element.checkVisibility() || isMeant(element) || element.matches("input, thead, thead *")) continue;
    if (element.clientWidth && element.scrollWidth > element.clientWidth + 2) found.push(`overflows: ${named(element)}`);
    if (element.getBoundingClientRect().right > innerWidth + 1) found.push(`off the side: ${named(element)}`);
    for (const text of [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE)) {
      const range = new Range();
      range.selectNode(text);
      const lines = new Set([...range.getClientRects()].map((box) => Math.round(box.top))).size;
      if (lines > 2 && text.data.trim().length / lines < 10) found.push(`squeezed: ${named(element)}`);
    }
  }
  return found;
}
