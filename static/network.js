// Exploring a network: a protein's neighbours stand out, and a spread one is dragged and zoomed.
const figure = document.querySelector(".network");
const svg = figure?.querySelector("svg");
const BEND = 0.12;
const LEAST_DRAG = 4; // pixels; less is a click

const endsOf = (edge) => edge.dataset.ends.split(" ");
const nodeWith = (id) => svg.querySelector(`[data-id="${id}"]`);
const edgesOf = (node) => svg.querySelectorAll(`[data-ends~="${node.dataset.id}"]`);

function highlight({ target }) {
  for (const one of svg.querySelectorAll(".near")) one.classList.remove("near");
  const node = target.closest(".node");
  for (const edge of node ? edgesOf(node) : []) {
    for (const one of [edge, ...endsOf(edge).map(nodeWith)]) one?.classList.add("near");
  }
}

function placeOf(node) {
  const { cx, cy } = node.querySelector("circle");
  return [cx.baseVal.value, cy.baseVal.value];
}

function moveNode(node, across, down) {
  const [circle, text] = [node.querySelector("circle"), node.querySelector("text")];
  for (const length of [circle.cx.baseVal, text.x.baseVal.getItem(0)]) length.value += across;
  for (const length of [circle.cy.baseVal, text.y.baseVal.getItem(0)]) length.value += down;
  for (const edge of edgesOf(node)) {
    const [[x, y], [x2, y2]] = endsOf(edge).map(nodeWith).map(placeOf);
    const curve = `Q${(x + x2) / 2 + (y - y2) * BEND} ${(y + y2) / 2 + (x2 - x) * BEND} ${x2} ${y2}`;
    for (const path of edge.querySelectorAll("path")) {
      const loop = path.getAttribute("d").match(/c.*/);
      path.setAttribute("d", `M${x} ${y}${loop ?? curve}`);
    }
  }
}

function zoom(factor) {
  const box = svg.viewBox.baseVal;
  box.x += (box.width * (1 - 1 / factor)) / 2;
  box.y += (box.height * (1 - 1 / factor)) / 2;
  box.width /= factor;
  box.height /= factor;
}

function drag(start) {
  const node = start.target.closest(".node");
  const dragging = new AbortController();
  let last = start;
  if (start.button) return;
  start.preventDefault(); // or the browser would drag the link
  document.addEventListener("pointermove", (now) => {
    const [across, down] = [now.clientX - last.clientX, now.clientY - last.clientY];
    if (last === start && Math.hypot(across, down) < LEAST_DRAG) return;
    const scale = svg.getScreenCTM().a;
    if (node) moveNode(node, across / scale, down / scale);
    else {
      svg.viewBox.baseVal.x -= across / scale;
      svg.viewBox.baseVal.y -= down / scale;
    }
    last = now;
  }, { signal: dragging.signal });
  for (const end of ["pointerup", "pointercancel"]) {
    document.addEventListener(end, () => dragging.abort(), { signal: dragging.signal });
  }
  svg.onclick = () => last === start; // the end of a drag follows no link
}

svg?.addEventListener("pointerover", highlight);
svg?.addEventListener("pointerleave", highlight);
if (figure?.matches(".spread")) {
  const whole = svg.getAttribute("viewBox");
  svg.addEventListener("pointerdown", drag);
  svg.addEventListener("dragstart", (event) => event.preventDefault());
  for (const button of figure.querySelectorAll("[data-zoom]")) {
    const factor = Number(button.dataset.zoom);
    button.addEventListener("click", () => (factor ? zoom(factor) : svg.setAttribute("viewBox", whole)));
  }
}
