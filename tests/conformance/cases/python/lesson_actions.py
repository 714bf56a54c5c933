text = "fig pear fig plum pear fig"
words = sc.parallelize(text.split(), 2)
counts = words.map(lambda w: (w, 1)).reduceByKey(
    lambda a, b: a + b)
print(counts.count())
ordered = counts.sortByKey()
print(*ordered.collect())
