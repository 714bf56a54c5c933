from operator import add
placed = (sc.parallelize(range(1, 13), 3)
    .map(lambda n: (n % 4, n))
    .partitionBy(2))
forgot = placed.mapPartitions(lambda p: p,
    preservesPartitioning=False)
kept = placed.mapPartitions(lambda p: p,
    preservesPartitioning=True)
print(forgot.count())
print(kept.reduceByKey(add).count())
print(forgot.reduceByKey(add).count())
