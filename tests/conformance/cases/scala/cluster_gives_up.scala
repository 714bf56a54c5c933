import org.apache.spark.{SparkConf, SparkContext, SparkException, TaskContext}

object GivesUp {
  def attempt(job: => Any): Unit =
    try println(job)
    catch { case e: SparkException => println(e.getMessage.linesIterator.next().replaceAll("\\(\\S+ executor", "(executor")) }

  def main(args: Array[String]): Unit = {
    val conf = new SparkConf().setMaster("local-cluster[1,1,1024]").setAppName("gives up")
    val sc = new SparkContext(conf.set("spark.task.maxFailures", "2").set("spark.stage.maxConsecutiveAttempts", "2"))
    attempt(sc.parallelize(Seq(1), 1).foreach(_ => Runtime.getRuntime.halt(9)))

    val sums = sc.parallelize(1 to 4, 2).map(n => (0, n)).reduceByKey(_ + _, 1)
    attempt(sums.foreach(_ => Runtime.getRuntime.halt(9)))
    attempt(sums.collect().toList)
    sc.stop()
  }
}
