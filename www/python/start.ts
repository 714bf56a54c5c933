// The first message to the sandboxed worker. It can fetch nothing, so the page hands it all that it needs.

export interface Start {
  /** For all further messages, which are those of src/worker/protocol.rs. */
  port: MessagePort;
  engine: Blob;
  interpreter: Blob;
  library: Blob;
  /** Pyodide's memory just after its start, which saves most of the next start. Without one, the worker sends one. */
  snapshot: Blob | undefined;
}
