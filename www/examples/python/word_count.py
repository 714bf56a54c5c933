from operator import add

counts = (sc.textFile("lines.txt")
    .flatMap(lambda line: line.lower().split())
    .map(lambda word: (word, 1))
    .reduceByKey(add))

top = counts.takeOrdered(5, lambda c: -c[1])
for word, count in top:
    print(f"{word:10} {count}")
