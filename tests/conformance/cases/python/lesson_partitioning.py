from operator import add
placed = (sc.parallelize(range(1, 13), 3)
    .map(lambda n: (n % 4, n))
    .partitionBy(2))
forgot = placed.mapPartitions(lambda part: part,
    preservesPartitioning=False)
kept = placed.mapPartitions(lambda part: part,
    preservesPartitioning=True)
for keys in forgot.keys().glom().collect():
    print(*keys)
print(kept.reduceByKey(add).count())
print(forgot.reduceByKey(add).count())
