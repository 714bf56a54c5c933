// The sandboxed worker: it starts Pyodide, and then the engine, which finds it through src/worker/python.rs.

import { type Lockfile, type PyodideAPI, loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";

import type { Start } from "./start";

declare const wasm_bindgen: (options: { module_or_path: ArrayBuffer }) => Promise<unknown>;

type Serve = (request: Uint8Array) => Uint8Array;
type Call = (request: Uint8Array, serve: Serve) => Uint8Array;

const HOME = "pyodide:/";
/** Follows the boot text, whose `handle` takes and gives Python's own bytes. */
const ADAPTER = `
from pyodide.ffi import to_js
lambda request, serve: to_js(handle(request.to_bytes(), lambda asked: serve(to_js(asked)).to_bytes()))
`;

async function startPython({ interpreter, library, snapshot }: Start): Promise<PyodideAPI> {
  const code = await interpreter.arrayBuffer();
  // Pyodide would only log this failure, and then wait for ever.
  if (!WebAssembly.validate(code)) throw new Error("this browser lacks WebAssembly features that Python needs.");
  // Pyodide can only fetch its two files, so they are served to it from memory.
  const headers = { "content-type": "application/wasm" };
  const fetch = (url: URL): Promise<Response> =>
    Promise.resolve(url.pathname.endsWith(".wasm") ? new Response(code, { headers }) : new Response(library));
  Object.assign(globalThis, { fetch });
  try {
    return await loadPyodide({
      createPyodideModule,
      indexURL: HOME,
      packageBaseUrl: HOME,
      lockFileContents: { info, packages: {} } as unknown as Lockfile,
      jsglobals: Object.create(null) as object,
      env: { PYTHONHASHSEED: "0" },
      stdin: () => null,
      // Snapshots are not part of Pyodide's stable interface, so check them when its version changes.
      ...(snapshot ? { _loadSnapshot: snapshot.arrayBuffer() } : { _makeSnapshot: true }),
    });
  } finally {
    Reflect.deleteProperty(globalThis, "fetch");
  }
}

async function start(files: Start, fail: (error: unknown) => void): Promise<void> {
  // The policy must allow a worker from a blob, as this is one. A worker has one realm, so no other constructor is left.
  Reflect.deleteProperty(globalThis, "Worker");
  const python = await startPython(files);
  if (!files.snapshot) files.port.postMessage(new Blob([python.makeMemorySnapshot() as Uint8Array<ArrayBuffer>]));

  /** Neither side survives an exception that unwinds its stack, and the program must not be able to catch that. */
  const guarded = (work: () => Uint8Array): Uint8Array => {
    try {
      return work();
    } catch (error) {
      fail(error);
      throw error;
    }
  };
  let handle: Call;
  const boot = (text: string): void => {
    handle = python.runPython(text + ADAPTER, {
      globals: python.toPy({}) as never,
      filename: "<rddscope>/boot.py",
    }) as Call;
  };
  const call: Call = (request, serve) => guarded(() => handle(request, (asked) => guarded(() => serve(asked))));
  Object.assign(globalThis, { rddscopePython: { port: files.port, boot, call } });
  await wasm_bindgen({ module_or_path: await files.engine.arrayBuffer() });
}

const first = ({ data: files }: MessageEvent<Start>): void => {
  const fail = (error: unknown): void => {
    files.port.postMessage({ Failed: error instanceof Error ? error.message : String(error) });
  };
  start(files, fail).catch(fail);
};
addEventListener("message", first, { once: true });
