import java.time.{Instant, LocalDateTime, ZoneId, ZoneOffset}
import java.time.format.DateTimeFormatter
import java.time.temporal.{ChronoUnit, IsoFields}

val zones = Map("tokyo" -> "Asia/Tokyo", "madrid" -> "Europe/Madrid", "denver" -> "America/Denver")
val scans = sc.parallelize(Seq(
  ("tokyo", "2021-03-29 06:30:00"), ("madrid", "2021-03-28 01:30:00"), ("madrid", "2021-03-28 03:30:00"), ("denver", "2021-03-28 19:05:00")))

val utc = scans.map { case (site, local) =>
  val at = LocalDateTime.parse(local, DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss")).atZone(ZoneId.of(zones(site)))
  (at.toEpochSecond, s"$site ${at.getOffset}")
}.sortByKey()

utc.collect().foreach { case (secs, what) =>
  val t = Instant.ofEpochSecond(secs)
  println(s"${t.truncatedTo(ChronoUnit.HOURS)} week ${t.atOffset(ZoneOffset.UTC).get(IsoFields.WEEK_OF_WEEK_BASED_YEAR)} $what")
}
