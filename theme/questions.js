// Marks the questions that ask for a number, and lets arrow keys pass over choices.

(() => {
  const DECIMAL = /^(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/;

  /**
   * The ways to build a number from simpler ones, loosest first.
   * @type {[RegExp, (...parts: number[]) => number][]}
   */
  const FORMS = [
    [/^-(.+)$/, (a) => -a],
    [/^\+(.+)$/, (a) => a],
    [/^\(([^()]+)\)$/, (a) => a],
    [/^(?:√|sqrt) ?(\([^()]+\)|[\d.]+)$/, Math.sqrt],
    [/^(\d+) (\d+\/\d+)$/, (whole, fraction) => whole + fraction],
    [/^(.+)[/÷](.+)$/, (a, b) => a / b],
    [/^(.+)[x×*·] ?10 ?\^(.+)$/, (a, power) => a * 10 ** power],
  ];

  /**
   * Every spelling of the book's units, and the symbol that stands for it.
   * @type {[RegExp, string][]}
   */
  const UNITS = [
    [/kilo(?:gram(?:me)?)?s?|kgs/g, "kg"],
    [/gram(?:me)?s?|gm?s?\b|gr\b/g, "g"],
    [/points?|pts?/g, "points"],
    [/ per /g, "/"],
    [/[ ·]kg\^-1/, "/kg"],
    [/\^?2|squared/, "²"],
    [/[\s()]/g, ""],
  ];

  /**
   * @param {string} text
   * @returns {number}
   */
  function evaluate(text) {
    const bare = text.trim();
    if (DECIMAL.test(bare)) return Number(bare);
    for (const [pattern, combine] of FORMS) {
      const parts = pattern.exec(bare)?.slice(1);
      if (parts) return combine(...parts.map(evaluate));
    }
    return NaN;
  }

  /**
   * Leaves one way to write each digit, sign and space.
   * @param {string} text
   */
  function plain(text) {
    return text
      .replace(/[⁻⁰¹²³⁴-⁹]+/g, "^$&")
      .replace(/[¼-¾⅐-⅞]/g, " $&")
      .normalize("NFKC")
      .toLowerCase()
      .replace(/\p{Dash}/gu, "-")
      .replaceAll("⁄", "/")
      .replace(/\s+/g, " ")
      .replace(/^[ $]+|[ $.!]+$/g, "");
  }

  /**
   * The values that digits may stand for: 3,500 has two, since a comma may be a decimal point.
   * @param {string} text
   */
  function readings(text) {
    const grouped = /(?<![\d.,])[1-9]\d{0,2}(?:[, ']\d{3})+(?!\d)/g;
    const withPoints = text.replace(grouped, (digits) => digits.replace(/\D/g, ""));
    return [withPoints, text.replaceAll(",", ".")].map(evaluate).filter(Number.isFinite);
  }

  /** @param {string} unit */
  const symbolOf = (unit) => UNITS.reduce((text, [spelling, symbol]) => text.replace(spelling, symbol), unit);

  /**
   * Reads a reply such as "J(5) = 21/6 = 3.5 g²", of which the last side that is a number counts.
   * @param {string} reply
   * @param {string} unit
   */
  function read(reply, unit) {
    // Of "w = 0.8, b = 1.5" there is no telling which is meant.
    if (/\d.*(?:[,;]| and) ?[a-z]\S* ?=/i.test(reply)) return [];
    const sides = plain(reply).split(/[=≈~]|^[a-z][^:]*:|\b(?:about|approximately|roughly)\b/);
    const side = sides.findLast((side) => /^[^a-z]*(?:sqrt)?[^a-z]*\d/.test(side)) ?? "";
    const unitStart = side.search(/\(?[gkp]/);
    if (unitStart < 0) return readings(side);
    return symbolOf(side.slice(unitStart)) === unit ? readings(side.slice(0, unitStart)) : [];
  }

  /**
   * The nearest whole number of steps, with halves rounded away from zero as by hand.
   * `crates/book/src/page/questions.rs` rounds in the same way.
   * @param {number} value
   * @param {number} step
   */
  const steps = (value, step) => Math.sign(value) * Math.round(Math.abs(value) / step + 1e-9);

  /**
   * A mark, or none if the reply cannot be judged, and what to say.
   * @param {HTMLFormElement} form
   * @param {string} reply
   * @returns {[string, ...(string | Node)[]]}
   */
  function judge(form, reply) {
    const [key, step, unit] = [Number(form.dataset.key), Number(form.dataset.step), form.dataset.unit ?? ""];
    const values = read(reply, unit);
    const roundsTo = (/** @type {number} */ target) => values.some((value) => steps(value, step) === steps(target, step));
    if (values.length === 0) return ["", `Type a number${unit && ` in ${unit}`}, such as −2.5 or 7/2.`];
    if (roundsTo(key)) return ["right", "Right."];

    const slips = [...(form.closest(".question")?.querySelectorAll("[data-slip]") ?? [])];
    const slip = slips.find((slip) => roundsTo(Number(slip.getAttribute("data-slip"))));
    if (slip) return ["wrong", "Not quite. ", ...slip.cloneNode(true).childNodes];
    if (roundsTo(-key)) return ["wrong", "Not quite. Check the sign."];
    if (roundsTo(steps(key, 10 * step) * 10 * step)) return ["", "Close. Give one more decimal place."];
    return ["wrong", "Not quite. Try again, or open the worked answer."];
  }

  for (const form of document.forms) {
    const [input, output] = [form.querySelector("input"), form.querySelector("output")];
    if (!form.matches(".reply") || !input || !output) continue;
    /** @param {ReturnType<typeof judge>} verdict */
    const show = ([mark, ...words]) => {
      form.dataset.mark = mark;
      output.replaceChildren(...words);
    };
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      show(judge(form, input.value));
    });
    form.addEventListener("input", () => show([""]));
  }

  /** @type {Record<string, number | undefined>} */
  const ARROWS = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

  // A browser checks each button of a group as an arrow key reaches it, which here would answer
  // the question. So the buttons become a group only once this script is there to prevent that.
  for (const group of document.querySelectorAll(".choices")) {
    const buttons = [...group.querySelectorAll("input")];
    buttons.forEach((button, i) => {
      button.name = group.getAttribute("aria-label") ?? "";
      button.addEventListener("keydown", (event) => {
        const move = ARROWS[event.key];
        if (event.key === "Enter") button.click();
        if (!move || event.altKey || event.metaKey) return;
        event.preventDefault();
        event.stopPropagation();
        buttons.at((i + move) % buttons.length)?.focus();
      });
    });
  }
})();
