import java.time.LocalDateTime
import java.util.concurrent.atomic.AtomicInteger

val tiers = List(10.0 -> 0.18, 25.0 -> 0.24, Double.PositiveInfinity -> 0.35)
def bill(kwh: Double): Double =
  (0.0 :: tiers.map(_._1)).zip(tiers).map { case (from, (to, price)) => (kwh.min(to) - from).max(0) * price }.sum

val origin = LocalDateTime.of(2031, 11, 29, 0, 0)
val readings = sc.parallelize(Seq("m-1" -> 0.25, "m-2" -> 0.75)).flatMap { case (meter, base) =>
  Range(0, 72).map(h => (meter, origin.plusHours(h), base * (1 + h % 3)))
}

val invoices = readings
  .map { case (meter, at, kwh) =>
    val night = at.getHour >= 22 || at.getHour < 6
    ((meter, at.getMonth.getValue), if (night) (0.0, kwh) else (kwh, 0.0))
  }
  .reduceByKey((a, b) => (a._1 + b._1, a._2 + b._2))
  .sortByKey()

val number = new AtomicInteger(500)
invoices.collect().foreach { case ((meter, month), (day, night)) =>
  val line = new java.util.StringJoiner(" | ")
  line.add("#" + number.incrementAndGet()).add(meter).add(s"2031-$month").add(s"$day + $night kWh").add(f"${bill(day) + night * 0.1}%7.2f")
  println(line)
}
