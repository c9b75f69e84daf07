// The page's true tree, in device pixels. What is cut off or covered has no truth.
() => {
  const ignore = [];
  const pixels = (box) => [box.x, box.y, box.width, box.height].map((length) => Math.round(length * devicePixelRatio));
  const LEAF = /Button|Box|Link|Text|Slider|Image|Item|Triangle|Incrementor/;
  const menu = document.querySelector(".menu");

  function shows(element, box) {
    const over = menu && !menu.contains(element) && menu.getBoundingClientRect();
    const covered = over && box.left < over.right && box.right > over.left && box.top < over.bottom && box.bottom > over.top;
    if (covered) {
      const hidden = new DOMRect(over.right, box.y, box.right - over.right, box.height);
      if (hidden.width > 0) ignore.push(pixels(hidden));
      return false;
    }
    const whole = box.bottom <= innerHeight && box.right <= innerWidth;
    if (!whole && box.top < innerHeight) ignore.push(pixels(box));
    return whole && box.width > 0;
  }

  function inkOf(node) {
    const range = document.createRange();
    range.selectNodeContents(node);
    return range.getBoundingClientRect();
  }

  function nodes(node) {
    if (node.nodeType === Node.TEXT_NODE) {
      const text = node.data.trim();
      const leaf = { role: "AXStaticText", bbox: pixels(inkOf(node)), name: text, text, children: [] };
      return text && shows(node, inkOf(node)) ? [leaf] : [];
    }
    const { role, subrole, label, value, by, hint, column, level, disabled, ...states } = node.dataset;
    if (!role) return [...node.childNodes].flatMap(nodes);
    const box = node.getBoundingClientRect();
    const own = { role, subrole, bbox: pixels(box), children: [] };
    for (const [state, said] of Object.entries(states)) own[state] = said !== "0";
    if (disabled) own.enabled = false;
    if (hint) own.placeholder = hint;
    if (column) own.column = Number(column);
    if (level) own.level = Number(level);
    if (!LEAF.test(role)) {
      own.children = [...node.childNodes].flatMap(nodes);
      return own.children.length ? [own] : [];
    }
    own.text = subrole === "AXSecureTextField" ? null : node.textContent.trim() || null;
    own.name = label ?? own.text;
    if (value) own.value = Number(value);
    if (by) own.labelled_by = pixels(inkOf(document.getElementById(by)));
    return shows(node, box) ? [own] : [];
  }

  const children = nodes(document.body);
  const bbox = pixels(new DOMRect(0, 0, innerWidth, innerHeight));
  return JSON.parse(JSON.stringify({ role: "AXWindow", bbox, ignore, children }));
}
