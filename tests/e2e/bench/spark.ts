// Runs a snippet on real Spark, for the benchmarks that compare with it.

import { execFileSync } from "node:child_process";

export interface OnSpark {
  /** From the start of Spark's process to the end of the first run. */
  first: number;
  runs: { stdout: string; milliseconds: number }[];
}

/** Gives nothing unless SPARK_PYTHON names a Python that has PySpark. */
export function onSpark(file: string, runs: number): OnSpark | undefined {
  const python = process.env["SPARK_PYTHON"];
  const command = ["tests/conformance/time_on_spark.py", file, String(runs)];
  return python ? (JSON.parse(execFileSync(python, command, { encoding: "utf8" })) as OnSpark) : undefined;
}
