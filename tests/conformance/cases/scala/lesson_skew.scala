import org.apache.spark.HashPartitioner
val six = new HashPartitioner(6)
val clicks = sc.parallelize(1 to 120, 4)
  .map(n => (if (n % 4 > 0) 0 else n % 5 + 1, n))
val plain = clicks.partitionBy(six)
println(plain.glom().map(_.length).collect().toList)
val salted = clicks
  .map { case (key, n) => ((key, n % 17), n) }
  .partitionBy(six)
println(salted.glom().map(_.length).collect().toList)
val totals = salted.reduceByKey(_ + _)
  .map { case ((key, _), sum) => (key, sum) }
  .reduceByKey(_ + _)
println(totals.collect().sorted.mkString(" "))
