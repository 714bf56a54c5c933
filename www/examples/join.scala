import org.apache.spark.HashPartitioner

val sold = sc.textFile("data/shop_orders.csv")
  .filter(!_.startsWith("order"))
  .map(_.split(","))
  .map(row => (row(1), row(3).toInt))
  .reduceByKey(new HashPartitioner(2), _ + _)

val depots = sc.parallelize(Seq(
  "north" -> "Harbour", "south" -> "Mill"))

// sold is partitioned by key already,
// so only depots is shuffled.
val joined = sold.join(depots)
joined.collect().foreach(println)
