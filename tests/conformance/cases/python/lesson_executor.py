from operator import add
numbers = sc.parallelize(range(1, 61), 6)
pairs = numbers.map(lambda n: (n % 4, n))
sums = pairs.reduceByKey(add, 2)
print(sorted(sums.collect()))
print(sorted(sums.collect()))
