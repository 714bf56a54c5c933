import org.apache.spark.{SparkConf, SparkContext, TaskContext}
import org.apache.spark.rdd.RDD
import org.apache.spark.util.CollectionAccumulator
import scala.jdk.CollectionConverters._

object Exits {
  // Notes each task that succeeds. The first attempt at the fatal partition ends its executor.
  def watched(rdd: RDD[(Int, Int)], name: String, done: CollectionAccumulator[String], fatal: Int = -1) =
    rdd.mapPartitions({ records =>
      val task = TaskContext.get()
      if (task.partitionId() == fatal && task.stageAttemptNumber() == 0 && task.attemptNumber() == 0) Runtime.getRuntime.halt(3)
      done.add(s"$name: stage attempt ${task.stageAttemptNumber()}, task ${task.partitionId()}.${task.attemptNumber()}")
      records
    }, preservesPartitioning = true)

  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setMaster("local-cluster[1,1,1024]").setAppName("exits"))
    val done = sc.collectionAccumulator[String]
    def report(title: String, result: Any): Unit = {
      println(s"$title: $result")
      done.value.asScala.toList.sorted.foreach(line => println(s"  $line"))
      done.reset()
    }
    val pairs = sc.parallelize(1 to 12, 3).map(n => (n % 3, n))

    report("in a map stage", watched(pairs, "map", done, fatal = 2).reduceByKey(_ + _, 3).collect().toList)

    val inMap, inAction = sc.longAccumulator
    val counted = watched(pairs.map { pair => inMap.add(1); pair }, "map", done)
    watched(counted.reduceByKey(_ + _, 3), "reduce", done, fatal = 1).foreach(_ => inAction.add(1))
    report("in a result stage", (inMap.value, inAction.value))

    val first = watched(pairs, "first", done).reduceByKey(_ + _, 3)
    val cached = watched(watched(first, "second", done).map(_.swap).reduceByKey(_ + _, 2), "cached", done).cache()
    report("filling the cache", cached.count())
    report("behind a cache", watched(cached, "result", done, fatal = 1).collect().toList)

    val shuffled = watched(pairs, "map", done).reduceByKey(_ + _, 2)
    report("writing a shuffle", shuffled.count())
    report("after a skipped stage", watched(shuffled, "result", done, fatal = 0).collect().toList)
    sc.stop()
  }
}
