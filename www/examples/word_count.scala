// Steps share a stage until one of them
// needs records from every partition.
val counts = sc.textFile("data/lines.txt")
  .flatMap(_.split(" "))
  .filter(_.nonEmpty)
  .map(word => (word, 1))
  .reduceByKey(_ + _)

val top = counts.collect()
  .sortBy { case (word, n) => (-n, word) }
  .take(5)
for ((word, n) <- top) println(s"$n $word")
