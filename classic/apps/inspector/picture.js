// The boxes on the screenshot, and the pointer on them.

const GRIP = 5; // CSS pixels from an edge within which a drag moves that edge; a shorter drag is a click
const svg = byId("boxes");
const rects = new Map();
let drag = null;
let isPicking = false; // what is clicked is in view, and must not jump away

function setRect(rect, box) {
  ["x", "y", "width", "height"].forEach((name, index) => rect.setAttribute(name, box[index]));
}

function makeRect(box, role) {
  const rect = document.createElementNS(svg.namespaceURI, "rect");
  setRect(rect, box);
  rect.setAttribute("stroke", data.colours[role] ?? data.containerColour);
  return svg.appendChild(rect);
}

function drawBoxes() {
  svg.replaceChildren();
  rects.clear();
  for (const node of state.nodes.filter(shows)) rects.set(node, makeRect(node.bbox, node.role));
  markBoxes();
}

function drawLegend() {
  const roles = [...new Set(state.nodes.map((node) => node.role))].filter((role) => role in data.colours).sort();
  const entries = [...Map.groupBy(roles, (role) => data.colours[role])].map(([colour, own]) => [colour, own.join(", ")]);
  const entry = ([colour, meaning]) => {
    const item = element("li", {}, meaning);
    item.style.setProperty("--colour", colour);
    return item;
  };
  byId("legend").replaceChildren(...[...entries, [data.containerColour, "containers"]].map(entry));
}

function markBoxes() {
  for (const [node, rect] of rects) rect.classList.toggle("selected", node !== state.root && state.selected.has(node));
}

const pixelAt = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
const nodeAt = ({ x, y }) => smallestAt(x, y, state.nodes);
const gripInPixels = () => GRIP / svg.getScreenCTM().a;

// Which of left, top, right and bottom a drag from here moves: those that are near, or from inside all four.
function grippedEdges([left, top, width, height], { x, y }) {
  const grip = gripInPixels();
  if (!holds([left - grip, top - grip, width + 2 * grip, height + 2 * grip], x, y)) return null;
  const [across, down] = [width, height].map((side) => Math.min(grip, side / 4));
  const near = [x < left + across, y < top + down, x > left + width - across, y > top + height - down];
  return near.includes(true) ? near : [true, true, true, true];
}

function draggedBox({ start, box: [x, y, width, height], edges }, point) {
  const shift = [point.x - start.x, point.y - start.y];
  const [left, top, right, bottom] = [x, y, x + width, y + height].map((at, i) => at + edges[i] * shift[i % 2]);
  return [Math.min(left, right), Math.min(top, bottom), Math.abs(right - left), Math.abs(bottom - top)];
}

const canDrag = (node) => node !== state.root && state.selected.has(node) && !hidesSomething(node);

svg.onpointerdown = (event) => {
  if (event.button) return;
  const [start, node] = [pixelAt(event), state.current];
  if (event.shiftKey) drag = { start, box: [start.x, start.y, 0, 0], edges: [false, false, true, true] };
  else drag = { start, node, box: node.bbox, edges: canDrag(node) && grippedEdges(node.bbox, start) };
  svg.setPointerCapture(event.pointerId);
};

svg.onpointermove = (event) => {
  const point = pixelAt(event);
  if (!drag) return announce("hover", nodeAt(point));
  const [across, down] = [drag.start.x - point.x, drag.start.y - point.y];
  drag.hasMoved ||= Math.hypot(across, down) >= gripInPixels();
  if (!drag.hasMoved) return;
  if (!drag.edges) return viewport.scrollBy(across * magnification(), down * magnification());
  drag.rect ??= rects.get(drag.node) ?? makeRect(drag.box, "AXButton");
  setRect(drag.rect, draggedBox(drag, point));
};

svg.onpointerup = (event) => {
  const [ended, point] = [drag, pixelAt(event)];
  drag = null;
  if (ended?.rect && ended.node) edit("Box changed", () => setBox(ended.node, draggedBox(ended, point)));
  else if (ended?.rect) edit("Element added", () => addElement(draggedBox(ended, point)));
  else if (ended && !ended.hasMoved && nodeAt(point)) {
    isPicking = true;
    (event.ctrlKey || event.metaKey || event.shiftKey ? toggle : select)(nodeAt(point));
    isPicking = false;
  }
  if (ended && (ended.rect || !ended.hasMoved)) markRows(true); // so that the keys go on from there
};

svg.onpointercancel = () => {
  drag = null;
  drawBoxes();
};
svg.onpointerleave = () => announce("hover", null);

on("tree", drawBoxes);
on("tree", drawLegend);
on("filter", drawBoxes);
on("select", () => {
  if (isFiltered()) drawBoxes();
  else markBoxes();
  if (!isPicking && state.current !== state.root && state.selected.has(state.current)) bringIntoView(state.current.bbox);
});
on("hover", (hovered) => {
  for (const [node, rect] of rects) rect.classList.toggle("hovered", node === hovered && node !== state.root);
});
