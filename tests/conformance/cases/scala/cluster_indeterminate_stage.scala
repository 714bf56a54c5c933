import org.apache.spark.{SparkConf, SparkContext, SparkException, TaskContext}

object Indeterminate {
  def exitAt(partition: Int)(n: Int): Int = {
    val task = TaskContext.get()
    if (task.partitionId() == partition && task.stageAttemptNumber() == 0 && task.attemptNumber() == 0) Runtime.getRuntime.halt(3)
    n
  }

  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setMaster("local-cluster[1,1,1024]").setAppName("indeterminate"))
    def numbers = sc.parallelize(1 to 12, 2)

    // The input has a fixed order, so each record is dealt to the same partition again.
    println(numbers.repartition(2).map(exitAt(1)).sum())
    // No result has been taken yet, so all can run again.
    println(numbers.repartition(2).repartition(2).map(exitAt(0)).sum())
    try println(numbers.repartition(2).repartition(2).map(exitAt(1)).sum())
    catch { case e: SparkException => println(e.getMessage.linesIterator.next()) }
    sc.stop()
  }
}
