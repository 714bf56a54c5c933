import org.apache.spark.{SparkConf, SparkContext, SparkException, TaskContext}
import scala.jdk.CollectionConverters._

object Retried {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setMaster("local[2,4]").setAppName("retried"))
    val seen = sc.longAccumulator
    val done = sc.collectionAccumulator[String]
    def note(): Unit = {
      val task = TaskContext.get()
      done.add(s"stage ${task.stageId()}.${task.stageAttemptNumber()} task ${task.partitionId()}.${task.attemptNumber()} TID ${task.taskAttemptId()}")
    }
    val pairs = sc.parallelize(1 to 12, 3).map { n =>
      seen.add(1)
      if (n == 7 && TaskContext.get().attemptNumber() == 0) throw new IllegalStateException("first attempt")
      if (n % 4 == 0) note()
      (n % 3, n)
    }
    val sums = pairs.reduceByKey(_ + _, 2).mapPartitions { records =>
      if (TaskContext.getPartitionId() == 0 && TaskContext.get().attemptNumber() < 3) throw new IllegalStateException("again")
      note()
      records
    }
    println(sums.collect().toList)
    println(s"seen ${seen.value}")
    done.value.asScala.foreach(println)

    try sc.parallelize(1 to 2, 1).map(n => 1 / (n - 2)).count()
    catch { case e: SparkException => println(e.getMessage.linesIterator.next().replaceAll("\\(\\S+ executor", "(executor")) }
    try sc.parallelize(1 to 2, 1).zip(sc.parallelize(1 to 3, 1)).count()
    catch { case e: SparkException => println(e.getMessage.linesIterator.next()) }
    sc.stop()
  }
}
