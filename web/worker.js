// Runs one check away from the page's thread. The build puts the core's glue in front of this file.
/* global wasm_bindgen */

/** The core refuses a larger file, so there is no need to hold more of one. */
const MOST_BYTES = (256 << 20) + 1;

/** @param {Reply} reply */
const send = (reply) => postMessage(reply);

/** @param {Task} task */
async function run({ core, files, address, engine, withHints, withUnsafe, now }) {
  await wasm_bindgen({ module_or_path: core });
  const check = new wasm_bindgen.Check(address, engine, withHints, now);
  for (const { path, file } of files) {
    const bytes = await file.slice(0, MOST_BYTES).arrayBuffer().catch(() => {
      throw new Error(`${file.name} cannot be read any more. Remove it, and bring it again.`);
    });
    check.add(path, new Uint8Array(bytes));
  }
  send({ report: check.report() });
  const repairs = check.repairs(withUnsafe).map(({ name, bytes, changes, refusal }) => {
    return { name, changes, refusal, file: new Blob([/** @type {BlobPart} */ (bytes)]) };
  });
  send({ repairs });
}

onmessage = ({ data }) =>
  run(data).catch((error) => {
    const crashed = "The check stopped, most likely for lack of memory. Try fewer files, or the command.";
    send({ problem: error instanceof WebAssembly.RuntimeError ? crashed : error.message });
  });
