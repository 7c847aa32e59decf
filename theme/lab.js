// Brings the labs on a page to life. The Rust module draws them and knows what each control
// means; this script only tells it where the controls stand and puts its HTML in the page.

import { acceptFiles, Background } from "./lab-files.js";

/**
 * @typedef {object} Exports A module, from `crates/figures/src/web.rs`.
 * @property {(options?: { module_or_path: WebAssembly.Module }) => Promise<unknown>} default
 * @property {(name: string | undefined, bytes: Uint8Array) => void} open
 * @property {(lab: string, names: string[], positions: Uint32Array, texts: string[]) => string} draw
 */

/**
 * @typedef {import("./lab-files.js").OpenFile} OpenFile
 * @typedef {{ html: string } | { error: string }} Answer
 * @typedef {{ settings: Parameters<Exports["draw"]>, file?: OpenFile, reply: (answer: Answer) => void }} Job
 * @typedef {{ draw: (job: Job) => void }} Painter
 */

/** Play takes about this long at most, and shows no step for longer than `SLOWEST_STEP`. */
const PLAY_MS = 8000;
const SLOWEST_STEP_MS = 400;

/** @type {Record<string, ["x" | "y", number] | undefined>} */
const ARROWS = {
  ArrowLeft: ["x", -1],
  ArrowRight: ["x", 1],
  ArrowDown: ["y", -1],
  ArrowUp: ["y", 1],
};

/**
 * @param {ParentNode | null} parent
 * @param {string} selector
 * @returns {HTMLElement}
 */
function find(parent, selector) {
  const element = parent?.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`a lab has no ${selector}`);
  return element;
}

/**
 * @param {ParentNode | null} parent
 * @param {string} selector
 */
const findInput = (parent, selector) => /** @type {HTMLInputElement} */ (find(parent, selector));

/** @param {string | undefined} list */
const numbers = (list) => (list ?? "").split(" ").map(Number);

/**
 * Makes a control that the reader may be holding look like its newly drawn twin.
 * @param {Element} control
 * @param {Element} twin
 */
function copyState(control, twin) {
  const selector = "input:not([type=file]), select, button[name], .value";
  const sources = twin.querySelectorAll(selector);
  control.querySelectorAll(selector).forEach((part, i) => {
    if (part.matches(".value")) {
      part.textContent = sources[i].textContent;
      return;
    }
    const [field, source] = /** @type {HTMLInputElement[]} */ ([part, sources[i]]);
    for (const { name, value } of source.attributes) field.setAttribute(name, value);
    // Writing a text box would move its caret.
    if (field.value !== source.value) field.value = source.value;
    field.checked = source.checked;
  });
}

/**
 * @param {HTMLElement} form
 * @param {HTMLElement} drawn
 */
function updateControls(form, drawn) {
  const old = new Map([...form.children].map((control) => [control.getAttribute("data-key"), control]));
  const controls = [...drawn.children].map((twin) => {
    const control = old.get(twin.getAttribute("data-key"));
    if (control) copyState(control, twin);
    return control ?? twin;
  });
  for (const control of old.values()) if (!controls.includes(control)) control.remove();
  controls.forEach((control, i) => {
    if (form.children[i] !== control) form.insertBefore(control, form.children.item(i));
  });
}

/**
 * Copies the listing that a button belongs to, or selects it where the clipboard is refused.
 * @param {HTMLButtonElement} button
 */
async function copy(button) {
  const code = find(button.parentElement, "samp");
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
    button.textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(code);
  }
}

/** @param {unknown} cause */
const warn = (cause) => console.warn("The labs did not load, so they are shown as still figures.", cause);

class Lab {
  /** The controls that the reader has moved. @type {Map<string, number>} */
  positions = new Map();
  /** The text boxes that the reader has typed in. @type {Map<string, string>} */
  texts = new Map();
  /** @type {OpenFile | undefined} */
  file;
  /** The lab at its defaults, and as it now stands. @type {{ first: Answer, last: Answer } | undefined} */
  answers;
  /** @type {(() => void) | undefined} */
  pause;

  /**
   * @param {HTMLElement} figure
   * @param {Painter} painter
   */
  constructor(figure, painter) {
    this.figure = figure;
    this.painter = painter;
    figure.addEventListener("input", (event) => this.onInput(event));
    figure.addEventListener("click", (event) => this.onClick(event));
    figure.addEventListener("submit", (event) => event.preventDefault());
    figure.addEventListener("keydown", (event) => this.onKey(event));
    figure.addEventListener("pointerdown", (event) => this.onGrab(event));
    const input = figure.querySelector("[type=file]");
    if (input instanceof HTMLInputElement) acceptFiles(figure, input, (file) => this.open(file));
    // The caption describes the defaults, so they are what goes on paper.
    addEventListener("beforeprint", () => this.answers && this.show(this.answers.first));
    addEventListener("afterprint", () => this.answers && this.show(this.answers.last));
    this.redraw();
  }

  redraw() {
    const { figure, positions, texts, file } = this;
    figure.setAttribute("aria-busy", "true");
    this.painter.draw({
      settings: [figure.dataset.lab ?? "", [...positions.keys()], Uint32Array.from(positions.values()), [...texts].flat()],
      file,
      reply: (answer) => this.receive(answer),
    });
  }

  /** @param {Answer} answer */
  receive(answer) {
    this.figure.removeAttribute("aria-busy");
    if (!this.answers && "error" in answer) return warn(answer.error);
    this.answers = { first: this.answers?.first ?? answer, last: answer };
    this.figure.classList.add("live");
    this.show(answer);
  }

  /** @param {Answer} answer */
  show(answer) {
    const { figure } = this;
    if ("error" in answer) {
      figure.classList.add("refused");
      this.say(`The lab could not draw this setting (${answer.error}). Press Reset to start again.`);
      return;
    }
    const page = document.createElement("template");
    page.innerHTML = answer.html;
    const handles = () => /** @type {HTMLElement[]} */ ([...figure.querySelectorAll(".handle")]);
    const focused = handles().findIndex((handle) => handle === document.activeElement);
    // Under a refusal the old results stay, hidden, so that the page keeps its length.
    const isRefused = figure.classList.toggle("refused", page.content.querySelector(".refusal") !== null);
    for (const part of isRefused ? [] : [".panels", ".outcome"]) find(figure, part).replaceWith(find(page.content, part));
    if (focused >= 0) handles().at(focused)?.focus({ preventScroll: true });
    updateControls(find(figure, ".controls"), find(page.content, ".controls"));
    this.say(...find(page.content, ".note").childNodes);
  }

  /**
   * A screen reader speaks the note whenever it is written, so write it only if it is new.
   * @param {(string | Node)[]} parts
   */
  say(...parts) {
    const note = find(this.figure, ".note");
    const words = parts.map((part) => (typeof part === "string" ? part : part.textContent)).join("");
    if (note.textContent !== words) note.replaceChildren(...parts);
  }

  /**
   * Notes a slider's new position, kept within its ends.
   * @param {HTMLInputElement} slider
   * @param {number} position
   */
  slide(slider, position) {
    slider.valueAsNumber = position;
    this.positions.set(slider.name, slider.valueAsNumber);
  }

  /**
   * @param {HTMLElement} handle
   * @param {"x" | "y"} axis
   */
  sliderOf(handle, axis) {
    return findInput(this.figure, `[name="${CSS.escape(handle.dataset[axis] ?? "")}"]`);
  }

  /** @param {Event} event */
  onInput(event) {
    const field = /** @type {HTMLInputElement} */ (event.target);
    if (field.type === "file") return;
    this.pause?.();
    if (field.type === "text") this.texts.set(field.name, field.value);
    else this.positions.set(field.name, Number(field.type === "checkbox" ? field.checked : field.value));
    this.redraw();
  }

  /** @param {Event} event */
  onClick({ target: button }) {
    if (!(button instanceof HTMLButtonElement) || !button.dataset.action) return;
    const { action } = button.dataset;
    if (action === "copy") return copy(button);
    const wasPlaying = this.pause !== undefined;
    this.pause?.();
    if (action === "reset") {
      this.forget();
      this.file = undefined;
    } else if (action === "type") {
      this.texts.set(findInput(button.parentElement, "input").name, button.textContent ?? "");
    } else if (action === "set") {
      this.positions.set(button.name, Number(button.value));
    } else {
      // From the last step, both buttons start again.
      const slider = findInput(button.parentElement, "input");
      if (slider.value === slider.max) this.slide(slider, 0);
      else if (action === "step") this.slide(slider, slider.valueAsNumber + 1);
      if (action === "play" && !wasPlaying) this.play(slider, button);
    }
    this.redraw();
  }

  /**
   * @param {HTMLInputElement} slider
   * @param {HTMLButtonElement} button
   */
  play(slider, button) {
    const [first, last] = [slider.valueAsNumber, Number(slider.max)];
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.slide(slider, last);
      return;
    }
    const stepMs = Math.min(SLOWEST_STEP_MS, PLAY_MS / last);
    const start = performance.now();
    const advance = () => {
      frame = requestAnimationFrame(advance);
      const step = first + Math.floor((performance.now() - start) / stepMs);
      if (step === slider.valueAsNumber) return;
      this.slide(slider, step);
      this.redraw();
      if (step >= last) this.pause?.();
    };
    let frame = requestAnimationFrame(advance);
    button.textContent = "Pause";
    this.pause = () => {
      cancelAnimationFrame(frame);
      button.textContent = "Play";
      this.pause = undefined;
    };
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const [arrow, handle] = [ARROWS[event.key], /** @type {HTMLElement} */ (event.target)];
    // mdBook would turn the page, or open its search.
    if (arrow || handle.matches("[type=text]")) event.stopPropagation();
    if (!arrow || !handle.matches(".handle")) return;
    event.preventDefault();
    const slider = this.sliderOf(handle, arrow[0]);
    this.slide(slider, slider.valueAsNumber + arrow[1] * (event.shiftKey ? 10 : 1));
    this.redraw();
  }

  /** @param {PointerEvent} grab */
  onGrab(grab) {
    const handle = /** @type {HTMLElement} */ (grab.target);
    if (!handle.matches(".handle") || grab.button !== 0) return;
    const picture = /** @type {HTMLElement} */ (handle.parentElement).getBoundingClientRect();
    const [left, right, top, bottom] = numbers(handle.dataset.view);
    /**
     * @param {"x" | "y"} axis
     * @param {number} unitsPerPixel
     * @returns {(pixels: number) => void}
     */
    const follower = (axis, unitsPerPixel) => {
      const slider = this.sliderOf(handle, axis);
      const [start, [low, high]] = [slider.valueAsNumber, numbers(slider.dataset.ends)];
      return (pixels) => this.slide(slider, start + (pixels * unitsPerPixel * Number(slider.max)) / (high - low));
    };
    const followX = follower("x", (right - left) / picture.width);
    const followY = follower("y", (bottom - top) / picture.height);
    // Each redraw replaces the handle, so the figure holds the pointer.
    this.figure.setPointerCapture(grab.pointerId);
    this.figure.onpointermove = (move) => {
      if (move.pointerId !== grab.pointerId) return;
      followX(move.clientX - grab.clientX);
      followY(move.clientY - grab.clientY);
      this.redraw();
    };
    this.figure.onpointerup = this.figure.onpointercancel = () => (this.figure.onpointermove = null);
  }

  /** @param {OpenFile} file */
  open(file) {
    // The same name is taken for a corrected file, to be fitted in the same way.
    if (file.name !== this.file?.name) this.forget();
    this.file = file;
    this.redraw();
  }

  forget() {
    this.positions.clear();
    this.texts.clear();
  }
}

/**
 * Fetches a lab's module, from `crates/figures/src/bin`, and starts the lab.
 * @param {HTMLElement} figure
 */
async function start(figure) {
  const name = figure.dataset.lab?.startsWith("your_data") ? "your_data" : "labs";
  try {
    const loading = modules.get(name) ?? load(name);
    modules.set(name, loading);
    new Lab(figure, await loading);
  } catch (error) {
    warn(error);
  }
}

/**
 * A reader's file can take seconds, so it goes to a worker. The other labs draw within a frame.
 * @param {string} name
 * @returns {Promise<Painter>}
 */
async function load(name) {
  if (name === "your_data") {
    const response = await fetch(new URL("your_data_bg.wasm", import.meta.url));
    return new Background(await WebAssembly.compile(await response.arrayBuffer()));
  }
  /** @type {Exports} */
  const module = await import(new URL(`${name}.js`, import.meta.url).href);
  await module.default();
  return {
    draw({ settings, reply }) {
      try {
        reply({ html: module.draw(...settings) });
      } catch (error) {
        reply({ error: String(error) });
      }
    },
  };
}

/** @type {Map<string, Promise<Painter>>} */
const modules = new Map();

// A module is fetched only when its lab comes within a screen's height of view.
const nearness = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      nearness.unobserve(target);
      start(/** @type {HTMLElement} */ (target));
    }
  },
  { rootMargin: "100% 0px" },
);
for (const figure of document.querySelectorAll("[data-lab]")) nearness.observe(figure);
