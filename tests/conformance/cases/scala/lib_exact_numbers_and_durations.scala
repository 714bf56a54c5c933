import java.math.MathContext
import java.text.{DecimalFormat, DecimalFormatSymbols}
import java.util.Locale
import scala.concurrent.duration._
def show(value: => Any): Unit = println(try value catch { case e: Exception => e.toString })
show((1.second + 200.millis, 90.seconds.toMinutes, 1.5.hours, 2.minutes * 3, 1.minute / 4, 1.hour / 30.minutes, 120.seconds.toCoarsest))
show((1.day > 23.hours, 1000.millis == 1.second, Duration(5, SECONDS).toMillis, Duration.Zero, -3L.micros, 1.second * 0.25, 5.nanos.length))
show(sc.parallelize(Seq(250, 1500, 40), 2).map(_.millis).filter(_ < 1.second).reduce(_ + _).toUnit(SECONDS))
show(List(2.seconds, 5.millis).sorted)
show(((BigDecimal("12.34") * 100).toLongExact, BigDecimal("2.5").toBigIntExact, BigDecimal("1.50").ulp, BigInt(5).setBit(1), BigInt(65).toChar))
show(BigDecimal("12.345").toIntExact)
show(BigDecimal("1e12").toIntExact)
show(BigInt(2).pow(70).bigInteger.longValueExact)
show(Seq("2", "6.25", "0.0001", "1E+3").map(new java.math.BigDecimal(_).sqrt(new MathContext(10))))
show((BigInt(99).bigInteger.sqrt, BigInt(7).bigInteger.divideAndRemainder(java.math.BigInteger.TWO).toList, Integer.parseUnsignedInt("ffffffff", 16)))
show(new DecimalFormat("#,##0.00", new DecimalFormatSymbols(Locale.GERMANY)).format(1234.5) + "a\n  b".indent(-1) + "c".indent(2) + Character.isIdeographic('单'))
show((java.time.Duration.parse("P1DT2H30M0.5S"), java.time.LocalDate.ofYearDay(2024, 60), java.time.Month.FEBRUARY.length(true), java.time.ZoneOffset.ofHoursMinutes(5, 30)))
