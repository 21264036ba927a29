// node run.mjs RUNTIME ROOT FOLDER CODE WHEEL...
// Runs Python code in Pyodide, with the wheels installed. ROOT and FOLDER keep their paths there.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, root, folder, code, ...wheels] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const pyodide = await loadPyodide();
const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
for (const wheel of wheels) {
  pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "zip", { extractDir });
}
for (const path of [root, folder]) {
  pyodide.mountNodeFS(path, path);
}
try {
  pyodide.runPython(code);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
