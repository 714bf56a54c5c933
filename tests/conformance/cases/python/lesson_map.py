offset = 100
numbers = sc.parallelize(range(1, 13), 3)
doubled = numbers.map(lambda n: n * 2)
shifted = doubled.map(lambda n: n + offset)
print(*shifted.collect())
