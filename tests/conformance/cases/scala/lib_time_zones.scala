import java.text.SimpleDateFormat
import java.time._
import java.time.format.DateTimeFormatter
import java.time.temporal.ChronoUnit
import java.util.{Calendar, Date, TimeZone}
def show(value: => Any): Unit = println(try value catch { case e: Exception => e.toString })
val (york, london) = (ZoneId.of("America/New_York"), ZoneId.of("Europe/London"))
val spring = LocalDateTime.of(2024, 3, 9, 2, 30).atZone(york)
show((spring, spring.plusDays(1), spring.plusHours(24), spring.plusDays(2), spring.withZoneSameInstant(ZoneId.of("Asia/Kolkata")), spring.hashCode))
show((ChronoUnit.HOURS.between(spring, spring.plusDays(2)), ChronoUnit.DAYS.between(spring, spring.plusDays(2)), Duration.between(spring, spring.plusDays(2))))
val twice = LocalDateTime.of(2024, 10, 27, 1, 30).atZone(london)
show((twice, twice.plusHours(1), twice.plusHours(1).withMinute(0), twice == twice.plusHours(1), twice.toOffsetDateTime, LocalDate.of(2090, 7, 1).atStartOfDay(york)))
show(sc.parallelize(Seq(twice, twice.plusHours(1)), 2).map(_.toEpochSecond).collect().toList)
show(ZonedDateTime.parse("2024-10-27T01:30:00Z[Europe/London]").toInstant + " " + LocalDateTime.ofInstant(Instant.EPOCH, ZoneId.of("Asia/Tokyo")))
show(DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm z VV XXX").withZone(york).format(Instant.ofEpochSecond(1720000000L)))
show(ZoneId.of("Mars/Olympus"))
val format = new SimpleDateFormat("yyyy-MM-dd HH:mm z")
show(Seq("Asia/Shanghai", "PST", "Europe/Paris", "Nowhere", "GMT+8").map { id => format.setTimeZone(TimeZone.getTimeZone(id)); format.format(new Date(1720000000000L)) })
show({ val local = new SimpleDateFormat("yyyy-MM-dd HH:mm"); local.setTimeZone(TimeZone.getTimeZone(london)); sc.parallelize(Seq("2024-10-27 01:30", "2024-03-31 01:30")).map(local.parse(_).getTime).collect().toList })
show({ val calendar = Calendar.getInstance(); calendar.setTime(Date.from(spring.toInstant)); calendar.setTimeZone(TimeZone.getTimeZone(york)); calendar.add(Calendar.HOUR, 24); val hour = calendar.get(Calendar.HOUR_OF_DAY); calendar.set(Calendar.HOUR_OF_DAY, 0); (hour, calendar.getTime) })
