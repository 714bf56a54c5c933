import java.time.{DayOfWeek, LocalDate, Period}
import java.time.temporal.{TemporalAdjusters, WeekFields}
import java.util
import java.util.{Base64, Calendar, Collections, Comparator, GregorianCalendar, Locale, Optional, StringJoiner, TimeZone}
import java.util.function.{BiFunction, Consumer, Predicate, Supplier, ToIntFunction, Function => JFunction}
import scala.jdk.CollectionConverters._

case class Item(name: String, size: Int)
val items = new util.ArrayList[Item](Seq(Item("b", 2), Item(null, 2), Item("a", 3), Item("C", 2)).asJava)
val bySize = Comparator.comparingInt[Item](new ToIntFunction[Item] { def applyAsInt(item: Item): Int = item.size })
items.sort(bySize.reversed().thenComparing[String]((item: Item) => item.name, Comparator.nullsLast(Comparator.naturalOrder[String]())))
println(items)
items.sort(Comparator.comparing[Item, String]((item: Item) => String.valueOf(item.name)).thenComparing(bySize))
println(items)
items.sort(Collections.reverseOrder(Comparator.comparingDouble[Item](_.size).thenComparingLong(_.hashCode % 7)))
items.removeIf(new Predicate[Item] { override def test(item: Item): Boolean = item.name == null })
items.forEach(new Consumer[Item] { override def accept(item: Item): Unit = println(item) })

val counts = new util.HashMap[String, Integer]()
val add = new BiFunction[Integer, Integer, Integer] { override def apply(a: Integer, b: Integer): Integer = a + b }
"x y x z x y".split(" ").foreach(word => counts.merge(word, 1, add))
counts.computeIfAbsent("w", new JFunction[String, Integer] { def apply(key: String): Integer = 0 })
val entries = new util.ArrayList[util.Map.Entry[String, Integer]](counts.entrySet())
entries.sort(util.Map.Entry.comparingByValue[String, Integer]())
println(entries)
val pairs = sc.parallelize(1 to 4, 2).map(n => new util.AbstractMap.SimpleEntry[String, Int]("k" + n % 2, n % 2))
println(pairs.distinct().collect().map(_.toString).sorted.toList)

val isLong: Predicate[String] = _.length > 3
val fallback: Supplier[String] = () => "none"
println((isLong.test("four"), fallback.get(), Optional.of("abc").filter(isLong).orElseGet(fallback)))
println((Optional.ofNullable(counts.get("x")).map[String](n => s"$n!"), Optional.empty[String](), Optional.of("a").hashCode))
try Optional.empty[String]().get() catch { case e: NoSuchElementException => println(e.getMessage) }

val bits = sc.parallelize(Seq(3, 4, 70, 130, 5), 2).aggregate(new util.BitSet(8))((b, n) => { b.set(n); b }, (a, b) => { a.or(b); a })
bits.flip(4, 7)
println((bits, bits.cardinality(), bits.length(), bits.nextClearBit(3), bits.nextSetBit(7), bits.hashCode))

val token = Base64.getUrlEncoder.withoutPadding().encodeToString(Array[Byte](-5, -1, -2, 7))
println((token, Base64.getUrlDecoder.decode(token).toList, new StringJoiner(",", "[", "]").setEmptyValue("-")))
val day = LocalDate.of(2021, 1, 2)
println((day.get(WeekFields.ISO.weekBasedYear()), day.get(WeekFields.ISO.weekOfWeekBasedYear())))
for (date <- Seq(day, day.plusDays(29)); weekday <- Seq(DayOfWeek.FRIDAY, DayOfWeek.SUNDAY))
  println((date.`with`(TemporalAdjusters.firstInMonth(weekday)), date.`with`(TemporalAdjusters.lastInMonth(weekday))))
println((Period.of(1, 11, 3).plusMonths(4).multipliedBy(2).normalized(), Period.ofDays(2).minus(Period.ofYears(1)).negated()))
val calendar = new GregorianCalendar(TimeZone.getTimeZone("UTC"), Locale.US)
calendar.setTimeInMillis(86400000L * 40)
println(calendar.get(Calendar.WEEK_OF_YEAR))

val merged = sc.union(Seq(1, 2).map { n =>
  sc.parallelize(1 to n, 1)
})
println(merged.count())

calendar.setFirstDayOfWeek(Calendar.MONDAY)
calendar.setMinimalDaysInFirstWeek(4)
val weeks = sc.parallelize(Seq(0, 3, 4, 31, 32, 361, 365, 367, 368), 1).map { day =>
  calendar.setTimeInMillis(86400000L * day)
  val found = (calendar.getWeekYear, calendar.get(Calendar.WEEK_OF_YEAR), calendar.get(Calendar.WEEK_OF_MONTH))
  calendar.set(Calendar.DAY_OF_WEEK, Calendar.SUNDAY)
  (found, calendar.get(Calendar.DAY_OF_YEAR))
}
println(weeks.collect().toList)
