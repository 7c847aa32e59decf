// The thread in which the own-data lab reads and fits. `lab-files.js` starts it and talks to it.

/**
 * @typedef {object} Message
 * @property {WebAssembly.Module} module
 * @property {Parameters<import("./lab.js").Exports["open"]> | undefined} file Only when it changes.
 * @property {Parameters<import("./lab.js").Exports["draw"]>} settings
 */

/** @param {MessageEvent<Message>} message */
onmessage = async ({ data: { module, file, settings } }) => {
  try {
    /** @type {import("./lab.js").Exports} */
    const lab = await import(new URL("your_data.js", import.meta.url).href);
    await lab.default({ module_or_path: module });
    if (file) lab.open(...file);
    postMessage({ html: lab.draw(...settings) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};

export {};
