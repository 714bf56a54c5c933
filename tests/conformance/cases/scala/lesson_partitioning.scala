import org.apache.spark.HashPartitioner
val placed = sc.parallelize(1 to 12, 3)
  .map(n => (n % 4, n))
  .partitionBy(new HashPartitioner(2))
val forgot = placed.mapPartitions(p => p,
  preservesPartitioning = false)
val kept = placed.mapPartitions(p => p,
  preservesPartitioning = true)
println(forgot.count())
println(kept.reduceByKey(_ + _).count())
println(forgot.reduceByKey(_ + _).count())
