import org.apache.spark.rdd.RDD
def layout(rdd: RDD[Int]): Unit = println(rdd.glom().collect().map(_.mkString("[", ",", "]")).mkString)
// Once partitions are cached or shuffled, coalesce groups them by location and not by neighbourhood.
val cached = sc.parallelize(1 to 12, 12).cache()
cached.count()
layout(cached.coalesce(3))
layout(cached.coalesce(3))
layout(cached.map(_ + 1).coalesce(5))
val shuffled = sc.parallelize(Seq(1, 2, 4, 7, 8, 9), 2).keyBy(identity).groupByKey(10).keys
layout(shuffled.coalesce(3))
layout(shuffled.coalesce(3))
layout(shuffled.coalesce(8))
// Tasks whose input has a location start first.
shuffled.foreachPartition(it => println(org.apache.spark.TaskContext.getPartitionId() + " " + it.toList))
println((sc.parallelize(Seq(50, 60), 2) ++ cached.filter(_ < 3)).map(_.toString).fold("")(_ + _))
