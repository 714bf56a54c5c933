import org.apache.spark.HashPartitioner
val placed = sc.parallelize(1 to 12, 3)
  .map(n => (n % 4, n))
  .partitionBy(new HashPartitioner(2))
val forgot = placed.mapPartitions(part => part,
  preservesPartitioning = false)
val kept = placed.mapPartitions(part => part,
  preservesPartitioning = true)
forgot.keys.glom().collect()
  .foreach(keys => println(keys.mkString(" ")))
println(kept.reduceByKey(_ + _).count())
println(forgot.reduceByKey(_ + _).count())
