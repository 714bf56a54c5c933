pairs = sc.parallelize([(1, 2), (3, 4)], 2)
doubled = pairs.mapValues(lambda v: v * 2)
joined = doubled.reduceByKey(max).join(pairs)
print(doubled.id(), joined.id())
for rdd in [joined, pairs.repartition(3), pairs.zip(doubled), pairs.cartesian(doubled), pairs.sortByKey(), doubled]:
    print(rdd.toDebugString().decode())
for action in [doubled.count, doubled.first, doubled.collect, doubled.distinct().count, lambda: doubled.lookup(1)]:
    action()
    print(sc.emptyRDD().id())
