declare module "pyodide/pyodide.asm.mjs" {
  type Options = NonNullable<Parameters<typeof import("pyodide").loadPyodide>[0]>;
  const create: NonNullable<Options["createPyodideModule"]>;
  export default create;
}
