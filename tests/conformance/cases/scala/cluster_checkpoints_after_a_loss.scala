import org.apache.spark.{SparkConf, SparkContext, SparkException, TaskContext}

object Checkpoints {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setMaster("local-cluster[1,1,1024]").setAppName("checkpoints"))
    sc.setCheckpointDir("checkpoints")
    val computed = sc.longAccumulator
    def sums() = sc.parallelize(1 to 12, 3).map { n => computed.add(1); (n % 3, n) }.reduceByKey(_ + _, 2)
    val reliable = sums().cache()
    reliable.checkpoint()
    val local = sums().localCheckpoint()
    println((reliable.count(), local.count(), computed.value))

    println(sc.parallelize(Seq(1), 1).map { n => if (TaskContext.get().attemptNumber() == 0) System.exit(7); n }.count())

    println((reliable.collect().toList, computed.value))
    try local.first()
    catch { case e: SparkException => println(e.getMessage.linesIterator.next().replaceAll("\\(TID.*executor", "(executor")) }
    sc.stop()
  }
}
