// Lets a keyboard reach the sidebar and wide content.

(() => {
  const WIDE = "main :is(pre > code, .katex-display, .table-wrapper)";

  // mdBook's sidebar toggle is a label, which a keyboard cannot reach.
  const toggle = document.getElementById("mdbook-sidebar-toggle");
  toggle?.setAttribute("role", "button");
  toggle?.setAttribute("tabindex", "0");
  toggle?.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    toggle.click();
  });

  /** @param {Element} box */
  function noteOverflow(box) {
    const hidden = box.scrollWidth - box.clientWidth;
    box.classList.toggle("has-more", hidden - box.scrollLeft > 2);
    if (hidden > 0) box.setAttribute("tabindex", "0");
    else box.removeAttribute("tabindex");
  }

  const resizes = new ResizeObserver(async (entries) => {
    // What has just been shown may be waiting for a font. Safari has no event for its arrival.
    await document.fonts.ready;
    entries.forEach(({ target }) => noteOverflow(target));
  });
  for (const box of document.querySelectorAll(WIDE)) {
    resizes.observe(box);
    box.addEventListener("scroll", () => noteOverflow(box));
    // Left and right would otherwise turn the page.
    box.addEventListener("keydown", (event) => {
      if (event instanceof KeyboardEvent && event.key.startsWith("Arrow")) event.stopPropagation();
    });
  }
})();
