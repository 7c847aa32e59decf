/**
 * Runs in the page. Lists the text in a figure that is clipped, overlaps, or is a bad size.
 * @param {Element} figure
 * @returns {string[]}
 */
export function textFaults(figure) {
  /** @param {SVGTextElement} text */
  function measure(text) {
    const scale = text.getScreenCTM() ?? new DOMMatrix();
    const size = parseFloat(getComputedStyle(text).fontSize) * Math.hypot(scale.a, scale.b);
    const { x, y, width, height } = text.getBoundingClientRect();
    // A line's box is much taller than its letters.
    const [w, h] = text.hasAttribute("transform") ? [size, height] : [width, size];
    return { words: text.textContent ?? "", size, box: new DOMRect(x + (width - w) / 2, y + (height - h) / 2, w, h) };
  }
  /** @type {(a: DOMRect, b: DOMRect) => number[]} */
  const shared = (a, b) => [
    Math.min(a.right, b.right) - Math.max(a.left, b.left),
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
  ];

  const faults = figure.scrollWidth > figure.clientWidth + 1 ? ["it is wider than the page"] : [];
  for (const chart of figure.querySelectorAll(":scope:not(.refused) .chart")) {
    const texts = [...chart.querySelectorAll("text")].map(measure);
    texts.forEach(({ words, size, box }, i) => {
      const [width, height] = shared(box, chart.getBoundingClientRect());
      if (width < box.width - 1 || height < box.height - 1) faults.push(`"${words}" is clipped`);
      if (/\S…$/.test(words)) faults.push(`"${words}" is too long`);
      if (size < 11 || size > 17) faults.push(`"${words}" is ${size.toFixed(1)} pixels high`);
      for (const other of texts.slice(0, i)) {
        if (Math.min(...shared(box, other.box)) > 1) faults.push(`"${words}" overlaps "${other.words}"`);
      }
    });
  }
  return faults;
}
