sc.setCheckpointDir("checkpoints")
val links = sc.parallelize(Seq("a" -> "b",
  "a" -> "c", "b" -> "c", "c" -> "a"), 2)
  .groupByKey().cache()
for (cut <- Seq(false, true)) {
  var ranks = links.mapValues(_ => 1.0)
  for (round <- 1 to 4) {
    ranks = links.join(ranks).values
      .flatMap { case (to, rank) =>
        to.map((_, rank / to.size)) }
      .reduceByKey(_ + _)
      .mapValues(0.15 + 0.85 * _)
    if (cut && round == 3) {
      ranks.cache().checkpoint()
      ranks.count()
    }
  }
  val pages = ranks.collect().toMap
  println(f"c has rank ${pages("c")}%.3f")
}
