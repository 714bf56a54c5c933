import java.text.SimpleDateFormat
import java.util.{Calendar, Locale}
import scala.util.Try

import org.apache.spark.{SparkConf, SparkContext}

object LogReport {
  case class Hit(host: String, time: java.util.Date, path: String, status: Int, bytes: Long)

  private val Line = """^(\S+) \S+ \S+ \[([^\]]+)\] "\S+ (\S+)[^"]*" (\d{3}) (\S+).*""".r
  @transient private lazy val stamp = new SimpleDateFormat("dd/MMM/yyyy:HH:mm:ss Z", Locale.ENGLISH)

  def parse(line: String): Option[Hit] = line match {
    case Line(host, time, path, status, bytes) =>
      Try(stamp.synchronized(stamp.parse(time))).toOption.map(Hit(host, _, path, status.toInt, bytes.toLongOption.getOrElse(0L)))
    case _ => None
  }

  def main(args: Array[String]) {
    System.setProperty("hadoop.home.dir", "C:\\hadoop")
    val sc = new SparkContext(new SparkConf().setAppName(getClass.getSimpleName.stripSuffix("$")).setMaster("local[2]"))
    val hits = sc.textFile("data/web_access.log").flatMap(parse).cache()
    val byHour = hits.map { hit =>
      val calendar = Calendar.getInstance
      calendar setTime hit.time
      calendar.get(Calendar.HOUR_OF_DAY) -> hit.bytes
    }.reduceByKey(_ + _)
    println("%-6s%12s".format("hour", "KB"))
    println("-" * 18)
    for ((hour, bytes) <- byHour.sortByKey().collect()) println(f"$hour%02d:00 ${bytes / 1024.0}%,12.1f")
    val extensions = hits.map(_.path.takeWhile(_ != '?')).map(path => path.substring(path.lastIndexOf('.') + 1).toUpperCase)
    println(extensions.countByValue().toSeq.sortBy { case (name, count) => (-count, name) }.take(3))
    val errors = hits.filter(_.status >= 400).count * 100.0 / hits.count
    println(s"errors: ${BigDecimal(errors).setScale(2, BigDecimal.RoundingMode.HALF_UP)}%, first at ${hits.map(_.time).min}")
    println(hits.map(hit => hit.host.split('.').map(_.toIntOption.getOrElse(0).toLong).foldLeft(0L)(_ << 8 | _)).max)
    sc.stop()
  }
}
