"""Part of make_fixtures.py: runs two small programs, and has Spark's log writer write every plain log in its forms."""

import json
import shutil
import sys
import tempfile
from operator import add
from pathlib import Path

import pyspark
from pyspark.sql import SparkSession
from scrub import FIXTURES, scrub

VERSION = pyspark.__version__[0]
# The events after which Spark's listener does not flush the log.
UNFLUSHED = ("StageSubmitted", "TaskStart", "TaskEnd", "TaskGettingResult", "EnvironmentUpdate")


def run(name: str, plain: Path) -> None:
    logs = Path(f"{name}-logs").absolute()
    logs.mkdir()
    builder = SparkSession.builder.master("local[2]").appName(name).config("spark.ui.enabled", "false")
    for key, value in {"enabled": "true", "dir": str(logs), "compress": "false", "rolling.enabled": "false"}.items():
        builder = builder.config(f"spark.eventLog.{key}", value)
    spark = builder.config("spark.sql.shuffle.partitions", "3").getOrCreate()
    if name == "words":
        counts = spark.sparkContext.textFile("lines.txt", 2).flatMap(str.split).map(lambda w: (w, 1)).reduceByKey(add)
        counts.cache().count()
        counts.collect()
    else:
        spark.sparkContext.setJobDescription("Sizes <b>by</b> 余数")
        numbers = spark.range(0, 1000, 1, 4).selectExpr("id % 5 AS key", "id").cache()
        numbers.groupBy("key").count().orderBy("key").collect()
    spark.stop()
    [log] = logs.glob("local-*")
    (plain / f"{name}-{VERSION}").write_text(scrub(log.read_text(), [Path.cwd(), Path(__file__).resolve().parent]))


def write(log: Path, target: str, codec: str | None, *, rolling: bool = False, lines: int | None = None) -> None:
    """With `lines`, the file is taken as it is once that many have been written."""
    jvm, events = pyspark.SparkContext._jvm, log.read_text().splitlines()
    application = next(event["App ID"] for event in map(json.loads, events) if "App ID" in event)
    conf = jvm.org.apache.spark.SparkConf(False).set("spark.eventLog.rolling.enabled", str(rolling))
    conf.set("spark.eventLog.compress", str(codec is not None)).set("spark.eventLog.compression.codec", codec or "zstd")
    with tempfile.TemporaryDirectory() as directory:
        place, hadoop = jvm.java.net.URI(f"file://{directory}"), jvm.org.apache.hadoop.conf.Configuration()
        writers = jvm.org.apache.spark.deploy.history.EventLogFileWriter
        writer = writers.apply(application, jvm.scala.Option.empty(), place, conf, hadoop)
        writer.start()
        for number, event in enumerate(events[:lines], 1):
            writer.writeEvent(event, not json.loads(event)["Event"].endswith(UNFLUSHED))
            # Eleven files, so that their order is not that of their names.
            if rolling and number % 2 == 0 and number <= 20:
                writer.rollEventLogFile()
        if lines is None:
            writer.stop()
        [written] = [path for path in Path(directory).iterdir() if not path.name.startswith(".")]
        if rolling:
            shutil.rmtree(FIXTURES / target, ignore_errors=True)
            shutil.copytree(written, FIXTURES / target / written.name, ignore=shutil.ignore_patterns(".*"))
        else:
            shutil.copyfile(written, FIXTURES / target)


def main() -> None:
    plain = Path(sys.argv[1])
    for name in ["words", "query"]:
        run(name, plain)
    for log in plain.glob(f"*-{VERSION}"):
        codec = "zstd" if VERSION == "4" or not log.name.startswith("words") else "lz4"
        write(log, f"{log.name}.{codec}", codec)
    words = plain / f"words-{VERSION}"
    write(words, words.name, None)
    write(words, f"rolling-{VERSION}", "zstd" if VERSION == "4" else None, rolling=True)
    first_job = next(n for n, line in enumerate(words.read_text().splitlines(), 1) if "SparkListenerJobEnd" in line)
    write(words, f"{words.name}.zstd.inprogress", "zstd", lines=first_job + 3)
    if VERSION == "4":
        for codec in ["lz4", "snappy", "lzf"]:
            write(words, f"{words.name}.{codec}", codec)


if __name__ == "__main__":
    main()
