from operator import add

def shares(page):
    targets, rank = page
    return [(t, rank / len(targets)) for t in targets]

sc.setCheckpointDir("checkpoints")
links = (sc.textFile("data/page_links.txt")
    .map(lambda line: tuple(line.split()))
    .groupByKey()
    .cache())
ranks = links.mapValues(lambda _: 1.0)

for step in range(1, 4):
    ranks = (links.join(ranks).values()
        .flatMap(shares)
        .reduceByKey(add)
        .mapValues(lambda r: 0.15 + 0.85 * r))
    # Without this, the lineage only grows.
    if step % 2 == 0:
        ranks.cache().checkpoint()
        ranks.count()

for page, rank in sorted(ranks.collect()):
    print(f"{page:6} {rank:.3f}")
