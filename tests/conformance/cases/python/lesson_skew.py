from operator import add
def key(n):
    return 0 if n % 4 > 0 else n % 5 + 1
def salt(click):
    k, n = click
    return ((k, n % 17), n)
clicks = (sc.parallelize(range(1, 121), 4)
    .map(lambda n: (key(n), n)))
plain = clicks.partitionBy(6)
print(plain.count())
salted = clicks.map(salt).partitionBy(6)
print(salted.count())
totals = (salted.reduceByKey(add)
    .map(lambda c: (c[0][0], c[1]))
    .reduceByKey(add))
print(sorted(totals.collect()))
