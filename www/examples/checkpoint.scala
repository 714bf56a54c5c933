sc.setCheckpointDir("checkpoints")
val words = sc.textFile("lines.txt")
  .flatMap(_.split(" "))
  .filter(_.nonEmpty)

val counts = words.map(w => (w, 1))
  .reduceByKey(_ + _)
  .mapValues(_.toLong)
counts.checkpoint()
counts.count()

counts.filter(_._2 > 1)
  .collect().foreach(println)
