#!/usr/bin/env python3
"""Runs a snippet several times on one `local[2]` context of real Spark, and prints each run's output and time as JSON.

Scala goes through spark-shell. The snippet finds the page's sample files in its directory.

Usage: time_on_spark.py SNIPPET RUNS
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SAMPLES = Path(__file__).parents[2] / "www" / "samples"
SETTINGS = ["--master", "local[2]", "--conf", "spark.ui.enabled=false", "--conf", "spark.ui.showConsoleProgress=false"]

# Each run prints `<run>`, the snippet's output, and then its start and end in milliseconds since 1970.
SCALA = """{
for (_ <- 1 to %(runs)d) {
  println("<run>")
  val started = System.currentTimeMillis;
  { %(snippet)s
  }
  println(s"<end $started ${System.currentTimeMillis}>")
}
System.exit(0)
}
"""
PYTHON = """import time, pyspark
with pyspark.SparkContext(appName="timing") as sc:
    for _ in range(%(runs)d):
        print("<run>")
        started = time.time()
        exec(%(snippet)r, {"sc": sc, "__name__": "__main__"})
        print(f"<end {started * 1000:.0f} {time.time() * 1000:.0f}>")
"""


def main() -> None:
    source, runs = Path(sys.argv[1]), int(sys.argv[2])
    tools, is_python = Path(sys.executable).parent, source.suffix == ".py"
    environment = {**os.environ, "PYSPARK_PYTHON": sys.executable, "SPARK_LOCAL_IP": "127.0.0.1"}
    with tempfile.TemporaryDirectory() as directory:
        shutil.copytree(SAMPLES, directory, dirs_exist_ok=True)
        script = Path(directory, f"timing{source.suffix}")
        script.write_text((PYTHON if is_python else SCALA) % {"runs": runs, "snippet": source.read_text()})
        launch = ["spark-submit", *SETTINGS] if is_python else ["spark-shell", *SETTINGS, "-I"]
        command = [str(tools / launch[0]), *launch[1:], str(script)]
        launched = time.time() * 1000
        ran = subprocess.run(command, cwd=directory, env=environment, input="", capture_output=True, text=True)
    found = re.findall(r"<run>\n(.*?)<end (\d+) (\d+)>", ran.stdout, re.S)
    if len(found) != runs:
        sys.exit(f"Spark did not finish {source}:\n{ran.stdout}{ran.stderr}")
    timed = [{"stdout": output, "milliseconds": int(end) - int(start)} for output, start, end in found]
    print(json.dumps({"first": int(found[0][2]) - launched, "runs": timed}))


if __name__ == "__main__":
    main()
