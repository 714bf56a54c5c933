import org.apache.spark.HashPartitioner
def key(n: Int) =
  if (n % 4 > 0) 0 else n % 5 + 1
val clicks = sc.parallelize(1 to 120, 4)
  .map(n => (key(n), n))
val six = new HashPartitioner(6)
val plain = clicks.partitionBy(six)
println(plain.count())
val salted = clicks
  .map { case (k, n) => ((k, n % 17), n) }
  .partitionBy(six)
println(salted.count())
val totals = salted.reduceByKey(_ + _)
  .map { case ((k, _), sum) => (k, sum) }
  .reduceByKey(_ + _)
println(totals.collect().sorted.toList)
