sc.setCheckpointDir("checkpoints")
links = (sc.parallelize([("a", "b"), ("a", "c"),
    ("b", "c"), ("c", "a")], 2)
    .groupByKey().cache())
for cut in [False, True]:
    ranks = links.mapValues(lambda _: 1.0)
    for step in range(1, 5):
        ranks = (links.join(ranks).values()
            .flatMap(lambda p: [(to, p[1] / len(p[0]))
                for to in p[0]])
            .reduceByKey(lambda a, b: a + b)
            .mapValues(lambda r: 0.15 + 0.85 * r))
        if cut and step == 3:
            ranks.cache().checkpoint()
            ranks.count()
    pages = sorted(ranks.collect())
    print(*[f"{rank:.3f}" for _, rank in pages])
