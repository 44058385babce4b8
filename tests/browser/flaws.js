// What would spoil a board on a projector: small, clipped or overlapping text, and a page that scrolls.
() => {
  const SLACK = 2; // pixels
  const room = document.querySelector(".hw");
  const flaws = [];

  /** The lines of a text that can be seen. Scrolling and an ellipsis may hide some, and nothing else may. */
  function lines(node) {
    const range = new Range();
    range.setStart(node, 0);
    range.setEnd(node, node.data.trimEnd().length);
    const size = parseFloat(getComputedStyle(node.parentElement).fontSize);
    const scale = node.parentElement.getScreenCTM?.();
    if (size * (scale ? Math.hypot(scale.a, scale.b) : 1) < 15.9) flaws.push(`small: ${node.data}`);
    return [...range.getClientRects()].map(({ left, right, top, bottom, height }) => {
      const leading = Math.max(0, (height < 2 * size ? height - 0.75 * size : 0) / 2);
      const box = { left, right, top: top + leading, bottom: bottom - leading };
      for (let holder = node.parentElement; room.contains(holder); holder = holder.parentElement) {
        const style = getComputedStyle(holder);
        if (style.overflow === "visible") continue;
        const edge = holder.getBoundingClientRect();
        const [across, down] = [Math.max(edge.left - box.left, box.right - edge.right), Math.max(edge.top - box.top, box.bottom - edge.bottom)];
        const shown = box.right > box.left && box.bottom > box.top;
        const cut = (across > SLACK && style.textOverflow !== "ellipsis") || (down > SLACK && style.overflowY !== "auto");
        if (shown && cut) flaws.push(`clipped: ${node.data}`);
        const heading = node.parentElement.closest("th") ? 0 : holder.matches(".scroll") && holder.querySelector("th").offsetHeight;
        [box.left, box.right] = [Math.max(box.left, edge.left), Math.min(box.right, edge.right)];
        [box.top, box.bottom] = [Math.max(box.top, edge.top + heading), Math.min(box.bottom, edge.bottom)];
      }
      return { node, ...box };
    });
  }

  const boxes = [];
  for (const texts = document.createTreeWalker(room, NodeFilter.SHOW_TEXT); texts.nextNode(); ) {
    const node = texts.currentNode;
    const seen = node.parentElement.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    if (seen && /[^\s\u200b]/.test(node.data) && !node.parentElement.closest(".shots, .hoverlayer")) boxes.push(...lines(node));
  }
  boxes.forEach((one, at) => boxes.slice(at + 1).forEach((other) => {
    const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
    const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
    if (one.node !== other.node && across > SLACK && down > SLACK) flaws.push(`overlap: ${one.node.data} | ${other.node.data}`);
  }));
  for (const each of room.querySelectorAll("input[type=text], select")) {
    if (parseFloat(getComputedStyle(each).fontSize) < 16) flaws.push(`small: ${each.name}`);
  }
  for (const each of document.querySelectorAll("html, .hw, .hw main")) {
    if (each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1) flaws.push(`scrolls: ${each.tagName}`);
  }
  for (const each of room.querySelectorAll("[data-chart]")) {
    if (each.clientHeight < 110 || !each.querySelector(".main-svg")) flaws.push(`no room for the chart: ${each.dataset.chart}`);
  }
  return [...new Set(flaws)];
}
