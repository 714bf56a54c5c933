#!/usr/bin/env python3
"""Checks that Spark's History Server loads the logs that `rddscope run` writes, and finds the same work in them.

Usage: history_server.py RDDSCOPE SPARK_PYTHON

The server listens on 127.0.0.1 only, and is ended when the check is.
"""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path

from scrub import FIXTURES

START_SECONDS = 600
RETRIED = """val sums = sc.parallelize(1 to 8, 4).map { n =>
  if (n == 1 && org.apache.spark.TaskContext.get().attemptNumber() == 0) sys.error("only once")
  (n % 2, n)
}.reduceByKey(_ + _).cache()
sums.count()
sums.map { sum => if (org.apache.spark.TaskContext.get().taskAttemptId() == 9) System.exit(1); sum }.count()
"""
RUNS = [
    ["tour.scala", "totals.scala"],
    ["tour.py", "helpers.py"],
    ["retried.scala", "--master", "local-cluster[2,1,1024]"],
]


def spark_home(python: str) -> Path:
    find = "import importlib.util; print(importlib.util.find_spec('pyspark').origin)"
    return Path(subprocess.run([python, "-c", find], check=True, capture_output=True, text=True).stdout).parent


def fetch(url: str) -> bytes:
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as response:
        return bytes(response.read())


@contextlib.contextmanager
def history_server(python: str, logs: Path, applications: int) -> Iterator[str]:
    """Gives the address of the list of applications, once the server has found that many."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    home, api = spark_home(python), f"http://127.0.0.1:{port}/api/v1/applications"
    options = f"-Dspark.history.fs.logDirectory=file://{logs} -Dspark.history.ui.port={port} -Dspark.port.maxRetries=0"
    settings = {"SPARK_HOME": str(home), "SPARK_LOCAL_IP": "127.0.0.1", "SPARK_HISTORY_OPTS": options}
    command = [str(home / "bin" / "spark-class"), "org.apache.spark.deploy.history.HistoryServer"]
    server = subprocess.Popen(command, env=os.environ | settings)
    try:
        deadline, found = time.monotonic() + START_SECONDS, 0
        while found < applications:
            if server.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"The History Server found {found} of {applications} applications.")
            time.sleep(1)
            with contextlib.suppress(OSError, ValueError):
                found = len(json.loads(fetch(api)))
        yield api
    finally:
        server.terminate()
        server.wait()


def agrees(api: str, log: Path) -> bool:
    events = [json.loads(line) for line in log.read_text().splitlines()]
    application = next(event for event in events if "App ID" in event)

    def written(kind: str) -> int:
        return sum(event["Event"] == f"SparkListener{kind}" for event in events)

    jobs, stages, executors = (
        json.loads(fetch(f"{api}/{application['App ID']}/{page}")) for page in ["jobs", "stages", "allexecutors"]
    )
    ours = [written(kind) for kind in ["JobEnd", "StageCompleted", "TaskEnd", "ExecutorAdded"]]
    theirs = [
        sum(job["status"] in ("SUCCEEDED", "FAILED") for job in jobs),
        sum(stage["status"] in ("COMPLETE", "FAILED") for stage in stages),
        sum(stage["numCompleteTasks"] + stage["numFailedTasks"] for stage in stages),
        len(executors),
    ]
    print(f"{application['App Name']}: jobs, stages, tasks and executors {ours} written, {theirs} loaded")
    return ours == theirs


def main() -> int:
    rddscope, python = (os.path.abspath(path) for path in sys.argv[1:3])
    with tempfile.TemporaryDirectory() as work:
        shutil.copytree(FIXTURES / "programs", work, dirs_exist_ok=True)
        Path(work, "retried.scala").write_text(RETRIED)
        logs = Path(work, "logs")
        logs.mkdir()
        for number, arguments in enumerate(RUNS):
            command = [rddscope, "run", *arguments, "--event-log", f"logs/run-{number}", "--", "2"]
            subprocess.run(command, cwd=work, check=True, stdout=subprocess.DEVNULL)
        with history_server(python, logs, len(RUNS)) as api:
            return 0 if all([agrees(api, log) for log in sorted(logs.iterdir())]) else 1


if __name__ == "__main__":
    sys.exit(main())
