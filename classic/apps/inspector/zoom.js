// How large the screenshot is drawn, and which part of it shows.

const ZOOM_STEP = 1.5;
const MAX_ZOOM = 16;
const MARGIN = 24; // CSS pixels that stay clear around a box that is brought into view
const viewport = byId("viewport");
let zoom = null; // null fits the whole screenshot

const fitting = () => Math.min(viewport.clientWidth / pictureSize[0], viewport.clientHeight / pictureSize[1], 1);
const magnification = () => zoom ?? fitting();

// The pixel under `anchor`, a point of the page, stays where it is.
function setZoom(wanted, anchor) {
  const view = viewport.getBoundingClientRect();
  const [x, y] = anchor ?? [view.left + view.width / 2, view.top + view.height / 2];
  const before = byId("frame").getBoundingClientRect();
  zoom = wanted === null || wanted <= fitting() ? null : Math.min(wanted, MAX_ZOOM);
  byId("frame").style.width = `${Math.floor(pictureSize[0] * magnification())}px`;
  byId("frame").classList.toggle("magnified", magnification() >= 2);
  byId("zoom").textContent = `${Math.round(100 * magnification())}%`;
  const after = byId("frame").getBoundingClientRect();
  const growth = after.width / (before.width || 1);
  viewport.scrollBy(after.left + (x - before.left) * growth - x, after.top + (y - before.top) * growth - y);
}

function bringIntoView([x, y, width, height], { centred = false } = {}) {
  const [view, frame, times] = [viewport.getBoundingClientRect(), byId("frame").getBoundingClientRect(), magnification()];
  const shift = (start, length, room) => {
    const shows = start >= 0 && start + length <= room;
    const fills = start <= 0 && start + length >= room;
    return (shows || fills) && !centred ? 0 : length > room ? start - MARGIN : start + (length - room) / 2;
  };
  viewport.scrollBy(
    shift(frame.left - view.left + x * times, width * times, viewport.clientWidth),
    shift(frame.top - view.top + y * times, height * times, viewport.clientHeight),
  );
}

function zoomBy(factor) {
  setZoom(magnification() * factor);
  if (state.current !== state.root) bringIntoView(state.current.bbox);
}

function zoomToSelection() {
  const [, , width, height] = state.current.bbox;
  setZoom(Math.min(viewport.clientWidth / width, viewport.clientHeight / height, MAX_ZOOM) / 2);
  bringIntoView(state.current.bbox, { centred: true });
}

byId("zoom-in").onclick = () => zoomBy(ZOOM_STEP);
byId("zoom-out").onclick = () => zoomBy(1 / ZOOM_STEP);
byId("zoom-fit").onclick = () => setZoom(null);
byId("zoom-selection").onclick = zoomToSelection;
// A pinch arrives as a wheel with Ctrl held.
viewport.onwheel = (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  setZoom(magnification() * ZOOM_STEP ** clamp(-event.deltaY / 50, -1, 1), [event.clientX, event.clientY]);
};
new ResizeObserver(() => setZoom(zoom)).observe(viewport);
