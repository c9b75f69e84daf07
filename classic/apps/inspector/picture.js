// The boxes on the screenshot, and the pointer on them.

const GRIP = 5; // CSS pixels from an edge within which a drag moves that edge; a shorter drag is a click
const svg = byId("boxes");
const rects = new Map();
let drag = null;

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
  for (const node of state.nodes.filter(fitsFilter)) rects.set(node, makeRect(node.bbox, node.role));
  markBoxes();
}

function markBoxes() {
  for (const [node, rect] of rects) rect.classList.toggle("selected", node !== state.root && state.selected.has(node));
}

const pixelAt = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
const nodeAt = ({ x, y }) => smallestAt(x, y, [...rects.keys()]);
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

svg.onpointerdown = (event) => {
  if (event.button) return;
  const [start, node] = [pixelAt(event), state.current];
  if (event.shiftKey) drag = { start, box: [start.x, start.y, 0, 0], edges: [false, false, true, true] };
  else drag = { start, node, box: node.bbox, edges: node !== state.root && grippedEdges(node.bbox, start) };
  svg.setPointerCapture(event.pointerId);
};

svg.onpointermove = (event) => {
  const point = pixelAt(event);
  if (!drag) return announce("hover", nodeAt(point));
  if (!drag.edges || (!drag.rect && Math.hypot(point.x - drag.start.x, point.y - drag.start.y) < gripInPixels())) return;
  drag.rect ??= rects.get(drag.node) ?? makeRect(drag.box, "AXButton");
  setRect(drag.rect, draggedBox(drag, point));
};

svg.onpointerup = (event) => {
  const [ended, point] = [drag, pixelAt(event)];
  drag = null;
  if (ended?.rect && ended.node) edit("Box changed", () => setBox(ended.node, draggedBox(ended, point)));
  else if (ended?.rect) edit("Element added", () => addElement(draggedBox(ended, point)));
  else if (ended && nodeAt(point)) (event.ctrlKey || event.metaKey || event.shiftKey ? toggle : select)(nodeAt(point));
};

svg.onpointercancel = () => {
  drag = null;
  drawBoxes();
};
svg.onpointerleave = () => announce("hover", null);

on("tree", drawBoxes);
on("filter", drawBoxes);
on("select", markBoxes);
on("hover", (hovered) => {
  for (const [node, rect] of rects) rect.classList.toggle("hovered", node === hovered && node !== state.root);
});
