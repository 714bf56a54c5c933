declare module "pyodide/pyodide.asm.mjs" {
  const create: NonNullable<import("pyodide/ffi").PyodideConfig["createPyodideModule"]>;
  export default create;
}
