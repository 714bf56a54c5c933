// The document of the sandboxed frame. It is also under the page's policy, which allows its script by its hash.

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:";

export const FRAME = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
onmessage = ({ source, data: { script, start } }) => {
  if (source !== parent) return;
  const worker = new Worker(URL.createObjectURL(script));
  worker.onerror = (error) => { error.preventDefault(); parent.postMessage(error.message ?? "it did not start.", "*"); };
  worker.postMessage(start, [start.port]);
};
</script>`;
