from operator import add
def shares(page):
    to, rank = page
    return [(p, rank / len(to)) for p in to]
sc.setCheckpointDir("checkpoints")
links = sc.parallelize([("a", "b"),
    ("a", "c"), ("b", "c"), ("c", "a")],
    2).groupByKey().cache()
for cut in [False, True]:
    ranks = links.mapValues(lambda _: 1.0)
    for step in range(1, 5):
        ranks = (links.join(ranks).values()
            .flatMap(shares)
            .reduceByKey(add)
            .mapValues(
                lambda r: 0.15 + 0.85 * r))
        if cut and step == 3:
            ranks.cache().checkpoint()
            ranks.count()
    top = dict(ranks.collect())["c"]
    print(f"c has rank {top:.3f}")
