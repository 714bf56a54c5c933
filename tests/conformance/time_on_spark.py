#!/usr/bin/env python3
"""Runs a snippet several times on one context of real PySpark. After each run's output comes its time in milliseconds.

Usage: time_on_spark.py SNIPPET RUNS
"""

import os
import sys
import time
from pathlib import Path

import pyspark


def main() -> None:
    os.environ["PYSPARK_PYTHON"] = sys.executable
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    conf = pyspark.SparkConf().setAll([("spark.ui.enabled", "false"), ("spark.ui.showConsoleProgress", "false")])
    snippet = Path(sys.argv[1]).read_text()
    with pyspark.SparkContext("local[2]", "timing", conf=conf) as sc:
        for _ in range(int(sys.argv[2])):
            started = time.perf_counter()
            exec(snippet, {"sc": sc, "__name__": "__main__"})
            print((time.perf_counter() - started) * 1000)


if __name__ == "__main__":
    main()
