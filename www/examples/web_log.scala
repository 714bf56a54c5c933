import org.apache.spark.SparkConf
import org.apache.spark.SparkContext

case class Hit(path: String, status: Int)

object WebLog {
  def parse(line: String): Hit = {
    val fields = line.split(" ")
    Hit(fields(6), fields(8).toInt)
  }

  def main(args: Array[String]): Unit = {
    val conf = new SparkConf()
      .setAppName("WebLog")
      .setMaster("local[2]")
    val sc = new SparkContext(conf)
    val input = args.headOption
      .getOrElse("data/web_access.log")

    val byStatus = sc.textFile(input)
      .filter(_.contains("HTTP/"))
      .map(parse)
      .map(hit => (hit.status, 1))
      .reduceByKey(_ + _)
      .sortByKey()
    byStatus.collect().foreach(println)
    byStatus.saveAsTextFile("by_status")
    sc.stop()
  }
}
