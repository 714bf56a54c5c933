from operator import add
clicks = sc.parallelize(range(1, 121), 4).map(
    lambda n: (0 if n % 4 > 0 else n % 5 + 1, n))
plain = clicks.partitionBy(6)
print(plain.glom().map(len).collect())
salted = (clicks
    .map(lambda c: ((c[0], c[1] % 17), c[1]))
    .partitionBy(6))
print(salted.glom().map(len).collect())
totals = (salted.reduceByKey(add)
    .map(lambda c: (c[0][0], c[1]))
    .reduceByKey(add))
print(*sorted(totals.collect()))
