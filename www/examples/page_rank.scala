sc.setCheckpointDir("checkpoints")
val links = sc.textFile("data/page_links.txt")
  .map(_.split(" "))
  .map(pair => (pair(0), pair(1)))
  .groupByKey()
  .cache()
var ranks = links.mapValues(_ => 1.0)

for (round <- 1 to 3) {
  ranks = links.join(ranks)
    .flatMap { case (_, (targets, rank)) =>
      targets.map((_, rank / targets.size))
    }
    .reduceByKey(_ + _)
    .mapValues(0.15 + 0.85 * _)
  // Without this, the lineage only grows.
  if (round % 2 == 0) {
    ranks.cache().checkpoint()
    ranks.count()
  }
}

for ((page, rank) <- ranks.collect().sorted)
  println(f"$page%-6s $rank%.3f")
