from operator import add
numbers = sc.parallelize(range(1, 25), 4)
pairs = numbers.map(lambda n: (n % 6, n))
sums = pairs.reduceByKey(add, 4)
large = sums.filter(lambda p: p[1] > 45)
fewer = large.coalesce(2)
print(sorted(fewer.collect()))
