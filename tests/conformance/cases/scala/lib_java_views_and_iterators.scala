import java.time.DayOfWeek
import java.util
import java.util.Collections
import scala.jdk.CollectionConverters._

def listOf(xs: Int*) = new util.ArrayList[Int](xs.asJava)
def attempt(body: => Any): Unit = try println(body) catch { case e: RuntimeException => println(e.getClass.getName) }
def dropWhere[A](it: util.Iterator[A])(test: A => Boolean): Unit = while (it.hasNext) if (test(it.next())) it.remove()

val numbers = listOf(1, 2, 2, 3, 4, 4, 5, 6)
dropWhere(numbers.iterator())(_ % 2 == 0)
val stock = new util.HashMap[String, Int]()
Seq("fig" -> 1, "plum" -> 0, "pear" -> 1, "lime" -> 7, "kiwi" -> 0).foreach { case (k, v) => stock.put(k, v) }
dropWhere(stock.entrySet().iterator())(_.getValue == 0)
var seen = 0
dropWhere(stock.values().iterator()) { n => if (n == 1) seen += 1; n == 1 && seen == 2 }
println((numbers, stock, stock.remove("lime", 6), stock.remove("lime", 7)))
attempt(numbers.iterator().remove())
attempt(dropWhere(util.Arrays.asList("a", "b").iterator())(_ => true))
attempt(new util.ArrayList[Int]().iterator().next())

val row = listOf(9, 8, 7, 6, 5, 4)
Collections.reverse(row.subList(1, 4))
row.subList(4, 6).clear()
row.addAll(1, listOf(0, 0))
row.replaceAll(_ + 1)
Collections.rotate(row, -2)
println(row)
Collections.shuffle(row, new util.Random(3))
println((row, Collections.disjoint(row, listOf(1)), Collections.singletonMap("k", 1)))

val prices: util.NavigableMap[Int, String] = new util.TreeMap[Int, String]()
(1 to 7).foreach(n => prices.put(n * 10, "p" + n))
println((prices.headMap(30, true), prices.tailMap(50, false), prices.subMap(20, false, 50, true), prices.tailMap(60)))
println((prices.descendingMap().headMap(50), prices.descendingKeySet(), prices.higherEntry(30), prices.lowerEntry(10)))
prices.headMap(25).clear()
dropWhere(prices.tailMap(50).keySet().iterator())(_ == 60)
println((prices, prices.descendingMap().pollFirstEntry(), prices.navigableKeySet().floor(45)))
val names = new util.TreeSet[String](String.CASE_INSENSITIVE_ORDER)
Seq("beta", "Alpha", "BETA", "gamma", "Delta").foreach(names.add)
println((new util.TreeSet[String](names), names.descendingIterator().asScala.toList, String.join("+", names)))

class Recent(limit: Int) extends util.LinkedHashMap[String, Int](16, 0.75f, true) {
  override def removeEldestEntry(eldest: util.Map.Entry[String, Int]): Boolean = size() > limit
}
val recent = new Recent(3)
recent.put("a", 1); recent.put("b", 2); recent.put("c", 3); recent.get("a"); recent.containsKey("b")
println(sc.parallelize(Seq("d", "c", "e", "a"), 1).map { key => recent.merge(key, 1, _ + _); recent.toString }.collect().toList)

val days = util.EnumSet.of(DayOfWeek.SUNDAY, DayOfWeek.MONDAY)
days.addAll(util.EnumSet.range(DayOfWeek.WEDNESDAY, DayOfWeek.FRIDAY))
val hours = new util.EnumMap[DayOfWeek, Int](classOf[DayOfWeek])
days.forEach(day => hours.put(day, day.getValue))
println((days, hours))
println(sc.parallelize(1 to 7, 2).filter(n => days.contains(DayOfWeek.of(n))).collect().toList)
