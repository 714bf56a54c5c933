#!/usr/bin/env python3
"""Lists the public methods of Spark's RDD classes, by Scala reflection on its jars, into `spark_methods.tsv`.

Usage: list_methods.py     Needs Java 17 and `pip install pyspark==4.3.0`.

Each line has a class and a method, with a tab between them.
"""

import subprocess
import tempfile
from pathlib import Path

from record import JARS

CLASSES = [
    "SparkConf",
    "SparkContext",
    "rdd.RDD",
    "rdd.PairRDDFunctions",
    "rdd.OrderedRDDFunctions",
    "rdd.DoubleRDDFunctions",
    "rdd.SequenceFileRDDFunctions",
    "rdd.AsyncRDDActions",
    "Partitioner",
    "TaskContext",
    "broadcast.Broadcast",
    "util.AccumulatorV2",
    "util.StatCounter",
]
# Java reflection would also show what is private[spark], which is public in bytecode.
PROGRAM = """
import scala.reflect.runtime.{currentMirror => mirror}

object Methods extends App {
  for (name <- args) {
    val own = mirror.staticClass("org.apache.spark." + name).toType
    val inherited = own.baseClasses.filter(_.name.toString == "ReadOnlySparkConf").flatMap(_.info.decls)
    val methods = (own.decls.toList ++ inherited).filter(m => m.isMethod && m.isPublic && !m.isSynthetic && !m.isConstructor)
    val names = methods.map(_.name.decodedName.toString).distinct.sorted
    for (method <- names if method != "toString") println(s"org.apache.spark.$name\\t$method")
  }
}
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as work:
        source = Path(work) / "Methods.scala"
        source.write_text(PROGRAM)
        java = ["java", "-cp", f"{JARS}:{work}"]
        subprocess.run([*java, "scala.tools.nsc.Main", "-usejavacp", "-d", work, source], check=True)
        listed = subprocess.run([*java, "Methods", *CLASSES], check=True, capture_output=True, text=True)
    Path(__file__).with_name("spark_methods.tsv").write_text(listed.stdout)


if __name__ == "__main__":
    main()
