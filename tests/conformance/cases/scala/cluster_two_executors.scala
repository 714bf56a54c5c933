import org.apache.spark.{SparkConf, SparkContext, TaskContext}
import org.apache.spark.storage.StorageLevel

object TwoExecutors {
  def main(args: Array[String]): Unit = {
    val conf = new SparkConf().setMaster("local-cluster[2,1,1024]").setAppName("two executors").set("spark.cores.max", "2")
    conf.set("spark.scheduler.minRegisteredResourcesRatio", "1").set("spark.scheduler.maxRegisteredResourcesWaitingTime", "300s")
    val sc = new SparkContext(conf)
    println((sc.isLocal, sc.defaultParallelism))
    sc.parallelize(1 to 2, 2).count()

    // Each executor gets one of two partitions.
    val once, twice, mapped = sc.longAccumulator
    val single = sc.parallelize(1 to 6, 2).map { n => once.add(1); n }.cache()
    val replicated = sc.parallelize(1 to 6, 2).map { n => twice.add(1); n }.persist(StorageLevel.MEMORY_ONLY_2)
    println((single.count(), replicated.count()))

    val total = sc.parallelize(1 to 6, 2).map { n => mapped.add(1); (0, n) }.reduceByKey(_ + _, 1).map { pair =>
      if (TaskContext.get().stageAttemptNumber() == 0) Runtime.getRuntime.halt(3)
      pair._2
    }
    println(total.collect().toList)
    println((single.reduce(_ + _), replicated.reduce(_ + _)))
    println(s"mapped ${mapped.value}, cached once ${once.value}, cached twice ${twice.value}")
    sc.stop()
  }
}
