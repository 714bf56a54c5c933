sc.setCheckpointDir("checkpoints")
words = (sc.textFile("lines.txt")
    .flatMap(str.split)
    .map(lambda word: (word, 1)))

counts = words.reduceByKey(lambda a, b: a + b)
counts.checkpoint()
counts.count()

repeated = counts.filter(lambda c: c[1] > 1)
for pair in repeated.collect():
    print(pair)
