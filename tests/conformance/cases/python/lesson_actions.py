from operator import add
fruit = ["fig", "pear", "fig", "plum"]
pairs = (sc.parallelize(fruit, 2)
    .map(lambda word: (word, 1)))
counts = pairs.reduceByKey(add)
print(counts.count())
ordered = counts.sortByKey()
print(ordered.collect())
