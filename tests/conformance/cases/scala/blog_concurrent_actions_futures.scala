import org.apache.spark.{SparkConf, SparkContext}
import scala.concurrent.ExecutionContext.Implicits.global
import scala.concurrent.duration._
import scala.concurrent.{Await, Future}

object AsyncActions {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setMaster("local[2]").setAppName("async"))
    val words = sc.textFile("data/lines.txt").flatMap(_.split(" ")).filter(_.nonEmpty).cache()
    val report = for {
      total <- words.countAsync()
      unique <- Future(words.distinct().count())
      long <- words.filter(_.length > 9).collectAsync()
    } yield s"$total words, $unique different, longest: ${long.distinct.mkString(", ")}"
    println(Await.result(report, 2.minutes))
    sc.stop()
  }
}
