import org.apache.spark.{SparkConf, SparkContext}
import java.time.ZonedDateTime
import java.time.format.DateTimeFormatter
import java.util.Locale

object Status extends Enumeration {
  type Status = Value
  val Ok, Redirect, ClientError, ServerError = Value
  def of(code: Int): Status = code / 100 match {
    case 2 => Ok
    case 3 => Redirect
    case 4 => ClientError
    case _ => ServerError
  }
}

case class Hit(ip: String, hour: Int, method: String, path: String, status: Status.Value, bytes: Long)

object Hit {
  private val Pattern = """^(\S+) \S+ \S+ \[([^\]]+)\] "(\w+) (\S+) [^"]*" (\d{3}) (\S+)$""".r
  private val Stamp = DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.ENGLISH)

  def from(line: String): Option[Hit] = PartialFunction.condOpt(line) {
    case Pattern(ip, time, method, path, code, size) =>
      Hit(ip, ZonedDateTime.parse(time, Stamp).getHour, method, path, Status.of(code.toInt),
        if (size == "-") 0 else size.toLong)
  }
}

object LogLab {
  def section(title: String): Unit = println(s"\n$title\n${"=" * title.length}")

  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("LogLab").setMaster("local[*]"))
    sc.setLogLevel("ERROR")
    val rejected = sc.collectionAccumulator[String]("rejected")
    val hits = sc.textFile("data/web_access.log,data/shop_requests.log").flatMap { l =>
      val h = Hit.from(l)
      if (h.isEmpty) rejected.add(l)
      h
    }.cache()

    section("1. Sizes")
    val sizes = hits.map(_.bytes)
    println("avg %d, min %d, max %,d".format(sizes.reduce(_ + _) / sizes.count, sizes.min, sizes.max))

    section("2. Status classes")
    val byStatus = hits.map(h => (h.status.id, 1)).countByKey().toMap.withDefaultValue(0L)
    Status.values.foreach(s => println(s"$s: ${byStatus(s.id)}"))

    section("3. Visitors per hour")
    hits.map(h => (h.hour, h.ip)).distinct.mapValues(_ => 1).reduceByKey(_ + _).sortByKey().collect.foreach(println)

    section("4. Failing paths")
    println(hits.filter(_.status >= Status.ClientError).map(_.path).top(3).mkString("\n"))

    section("5. Rejected")
    println(rejected.value)
    sc.stop()
  }
}
