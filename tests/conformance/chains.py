#!/usr/bin/env python3
"""Writes programs of random operator chains, to be recorded on Spark and checked on rddscope.

Usage: chains.py [--seed N] [--chains N] DIRECTORY

    ./chains.py /tmp/chains && ./record.py /tmp/chains/*.scala && ./check.py --diff RDDSCOPE /tmp/chains/*.scala

Each chain prints its partitions unsorted, so the order of records is compared too, along with every RDD, stage and job.
"""

import argparse
import random
import re
from pathlib import Path

CHAINS_PER_PROGRAM = 40
PRELUDE = """import org.apache.spark.{HashPartitioner, RangePartitioner}
import org.apache.spark.rdd.RDD
import org.apache.spark.storage.StorageLevel
sc.setCheckpointDir("checkpoints")
def show[T](rdd: RDD[T]): Unit = println(rdd.mapPartitions(it => Iterator(it.mkString("[", " ", "]"))).collect().mkString)
"""

# A chain's records are `numbers` (Int) or `pairs` (a key and an Int). In a template, $R is the RDD so far, $O an earlier
# one of the same type, $N a partition count, $S a small number, $B a Boolean, $K a key made from x, and $P nothing, a
# count or a partitioner as a last argument.
ANY = [
    "$R.union($O)",
    "sc.union($R, $O, $R)",
    "$R.distinct()",
    "$R.distinct($N)",
    "$R.coalesce($N)",
    "$R.coalesce($N, true)",
    "$R.repartition($N)",
    "$R.sample($B, 0.$S, $S)",
    "$R.randomSplit(Array(3.0, 1.0), $S)(0)",
    "$R.intersection($O$P)",
    "$R.subtract($O.sample(false, 0.5, $S)$P)",
    "$R.mapPartitions(_.toList.reverse.iterator, $B)",
    "$R.mapPartitionsWithIndex((i, it) => it.drop(i % 2), $B)",
    "$R.zipPartitions($R, $B)((a, b) => a.take(3) ++ b.drop(2))",
    "$R.glom().flatMap(_.take($S))",
    "$R.cache()",
    "$R.filter(_.hashCode % 5 != 0).persist(StorageLevel.MEMORY_AND_DISK_SER)",
    "{ val marked = $R.map(identity); marked.checkpoint(); marked }",
    "$R.filter(_ => true).localCheckpoint()",
    "{ println($R.take($S).toList); $R }",
    "{ println($R.count()); $R }",
]
STEPS = {
    ("numbers", "numbers"): [
        *ANY,
        "$R.map(x => x * $S % 97)",
        "$R.filter(_ % $S != 1)",
        "$R.flatMap(x => List.fill(x.abs % 3)(x + $S))",
        "$R.collect { case x if x % 4 != 0 => x - $S }",
        "$R.sortBy(_ % 10, $B, $N)",
        "$R.zipWithIndex().map { case (x, i) => x + i.toInt }",
        "$R.zipWithUniqueId().map { case (x, i) => x + i.toInt }",
        "$R.zip($R.map(_ + 1)).map(p => p._1 * p._2 % 89)",
        "$R.filter(_ % 5 == 0).cartesian($O.filter(_ % 7 == 0)).map(p => p._1 - p._2)",
    ],
    ("numbers", "pairs"): [
        "$R.map(x => ($K, x))",
        "$R.keyBy(x => $K)",
        "$R.groupBy((x: Int) => $K$P).mapValues(_.head)",
    ],
    ("pairs", "numbers"): ["$R.values", "$R.keys.map(_.hashCode % 100)"],
    ("pairs", "pairs"): [
        *ANY,
        "$R.mapValues(_ + $S)",
        "$R.flatMapValues(v => 0 until v.abs % 3)",
        "$R.partitionBy(new HashPartitioner($N))",
        "$R.partitionBy(new RangePartitioner($N, $O, $B))",
        "$R.reduceByKey(_ * 3 - _)",
        "$R.reduceByKey(_ - _, $N)",
        "$R.foldByKey($S$P)(_ - _)",
        "$R.aggregateByKey($S$P)(_ * 2 + _, _ - _)",
        "$R.combineByKey((v: Int) => v + 1, (c: Int, v: Int) => c - v, (a: Int, b: Int) => a * 2 + b$P)",
        "$R.groupByKey().mapValues(_.foldLeft(0)(_ * 3 + _))",
        "$R.groupByKey($N).flatMapValues(_.take(2))",
        "$R.join($O.reduceByKey(_ + _)$P).mapValues(p => p._1 - p._2)",
        "$R.leftOuterJoin($O.reduceByKey(_ + _)$P).mapValues(p => p._1 + p._2.getOrElse(7))",
        "$R.reduceByKey(_ max _).rightOuterJoin($O$P).mapValues(p => p._1.getOrElse(7) - p._2)",
        "$R.fullOuterJoin($O.foldByKey(0)(_ + _)$P).mapValues(p => p._1.size + p._2.sum)",
        "$R.cogroup($O$P).mapValues(p => p._1.headOption.sum - p._2.size)",
        "$R.subtractByKey($O.filter(_._2 % 5 == 0)$P)",
        "$R.sortByKey($B, $N)",
        "$R.sortByKey()",
        "$R.repartitionAndSortWithinPartitions(new HashPartitioner($N))",
        "$R.filterByRange({ val x = 2; $K }, { val x = 8; $K })",
    ],
}
ACTIONS = {
    "numbers": [
        "$R.sum()",
        "$R.stats().count",
        "$R.fold(1)(_ + _)",
        "$R.treeAggregate(1)(_ + _, _ + _, 3)",
        "$R.treeReduce(_ + _)",
        "$R.top($S).toList",
        "$R.takeSample($B, $S, $S).toList",
        "$R.countByValue()",
        "$R.toLocalIterator.take($S).toList",
    ],
    "pairs": [
        "$R.countByKey()",
        "$R.collectAsMap()",
        "$R.lookup({ val x = $S; $K })",
        "$R.reduceByKeyLocally(_ + _).toList.sorted",
        "$R.isEmpty()",
        "$R.first()",
        "$R.toDebugString.linesIterator.filterNot(_.contains(\"Cached\")).mkString(\"\\n\")",
    ],
}
KEYS = ["x % 7", "x * 31 % 200", '"k" + x % 11', "(x % 3, x % 2 == 0)", "x % 9 * 3000000000L", "x % 6 / 2.0"]


def chain(choices: random.Random, name: str) -> list[str]:
    """The lines of one method, and the call of it."""
    key, kind = choices.choice(KEYS), "numbers"
    made: dict[str, list[str]] = {"numbers": [], "pairs": []}

    def fill(template: str) -> str:
        def value(hole: re.Match[str]) -> str:
            count = choices.randint(1, 5)
            options = {
                "R": made[kind][-1:],
                "O": made[kind],
                "N": [str(count)],
                "S": [str(choices.randint(2, 9))],
                "B": ["true", "false"],
                "K": [key],
                "P": ["", f", {count}", f", new HashPartitioner({count})"],
            }
            return choices.choice(options[hole[1]])

        return re.sub(r"\$([A-Z])", value, template)

    lines = [f"def {name}(): Unit = {{"]
    for index in range(2):
        length, slices = choices.choice([0, 3, 20, 20, 60, 150]), choices.randint(1, 6)
        lines.append(f"  val in{index} = sc.parallelize((0 until {length}).map(_ * {choices.randint(3, 40)} % 101), {slices})")
        made["numbers"].append(f"in{index}")
    for index in range(choices.randint(2, 7)):
        result = choices.choices(["numbers", "pairs"], [1, 1] if kind == "numbers" else [1, 8])[0]
        lines.append(f"  val r{index} = {fill(choices.choice(STEPS[kind, result]))}")
        kind = result
        made[kind].append(f"r{index}")
    lines += [fill("  show($R)"), f"  println({fill(choices.choice(ACTIONS[kind]))})", "}"]
    return [*lines, f'try {name}() catch {{ case e: Exception => println("{name} threw " + e.getClass.getSimpleName) }}']


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--chains", type=int, default=1000)
    parser.add_argument("directory", type=Path)
    args = parser.parse_args()

    choices = random.Random(args.seed)
    args.directory.mkdir(parents=True, exist_ok=True)
    for first in range(0, args.chains, CHAINS_PER_PROGRAM):
        numbers = range(first, min(first + CHAINS_PER_PROGRAM, args.chains))
        lines = [line for number in numbers for line in chain(choices, f"chain{number}")]
        (args.directory / f"chains_{first:04}.scala").write_text(PRELUDE + "\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
