from pyspark import BarrierTaskContext, SparkContext

sc = SparkContext("local[2]", "barrier basics")


def train(rows):
    context = BarrierTaskContext.get()
    values = list(rows)
    context.barrier()
    shared = context.allGather(str(sum(values)))
    yield context.partitionId(), len(values), shared


# a barrier stage needs a free slot for each of its tasks, so keep it small
shard = sc.parallelize(range(8), 1)
print(shard.barrier().mapPartitions(train).collect())
print(shard.barrier().mapPartitionsWithIndex(lambda i, it: [(i, max(it))]).collect())
sc.stop()
