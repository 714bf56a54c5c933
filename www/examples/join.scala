import org.apache.spark.HashPartitioner

val sold = sc.textFile("data/shop_orders.csv")
  .map(_.split(","))
  .filter(row => row(3).matches("[0-9]+"))
  .map(row => (row(1), row(3).toInt))
  .reduceByKey(new HashPartitioner(2), _ + _)

val depots = sc.parallelize(Seq(
  "north" -> "Harbour", "south" -> "Mill"))

// sold is partitioned by key already,
// so only depots is shuffled.
val joined = sold.join(depots)
joined.collect().foreach(println)
