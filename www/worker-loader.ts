// Loads the worker's wasm. The query holds the page's build id, which keeps a cache from serving older files.

declare function importScripts(url: string): void;
declare const wasm_bindgen: (options: { module_or_path: string }) => Promise<unknown>;

importScripts(`worker.js${location.search}`);
// A rejected promise would not reach the page, and a reported error does.
wasm_bindgen({ module_or_path: `worker_bg.wasm${location.search}` }).catch(reportError);
