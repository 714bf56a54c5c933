import os

from pyspark import SparkContext, TaskContext

sc = SparkContext("local-cluster[1,1,1024]", "worker exits")
print(sc.master, sc.defaultParallelism)
mapped = sc.accumulator(0)


def pair(n):
    mapped.add(1)
    print("in a task", n)
    return n % 2, n


def crash_once(record):
    if TaskContext.get().attemptNumber() == 0:
        os._exit(1)
    return record, TaskContext.get().attemptNumber()


# Only Python's process ends. The executor lives on, with its map outputs.
sums = sc.parallelize(range(6), 2).map(pair).reduceByKey(lambda a, b: a + b, 2)
print(sums.map(crash_once).collect(), mapped.value)
try:
    sc.parallelize([1], 1).foreach(lambda n: os._exit(1))
except Exception as error:
    print(type(error).__name__, "failed 4 times" in str(error), "Python worker exited unexpectedly (crashed)" in str(error))
sc.stop()
