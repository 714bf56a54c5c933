from operator import add
pairs = (sc.parallelize(range(1, 121), 4)
    .map(lambda n: (n % 3, n)))
grouped = pairs.groupByKey(2)
slow = grouped.mapValues(sum)
print(sorted(slow.collect()))
reduced = pairs.reduceByKey(add, 2)
print(sorted(reduced.collect()))
