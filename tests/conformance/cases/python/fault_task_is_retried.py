import os

from pyspark import SparkContext, TaskContext

sc = SparkContext("local[2,4]", "retried")
seen = sc.accumulator(0)


def pair(n):
    seen.add(1)
    if n == 7 and TaskContext.get().attemptNumber() == 0:
        raise ValueError("first attempt")
    return n % 3, n


def attempt(records):
    task = TaskContext.get()
    if task.partitionId() == 0 and task.attemptNumber() < 2:
        os._exit(1)
    yield task.partitionId(), task.attemptNumber(), task.taskAttemptId(), sorted(records)


print(sc.parallelize(range(1, 13), 3).map(pair).reduceByKey(lambda a, b: a + b, 2).mapPartitions(attempt).collect())
print(seen.value)
sc.stop()
