import org.apache.spark.{SparkConf, SparkContext}

abstract class Shape(val name: String) extends Serializable {
  println(s"making $name with sides $sides")
  val sides: Int
  def area: Double
  def describe(prefix: String = "a"): String = f"$prefix $name of $area%.1f"
  override def toString = describe()
}
class Square(side: Int) extends Shape("square") {
  val sides = 4
  def area = side * side
  def this() = { this(1); println("unit square") }
  override def describe(prefix: String): String = super.describe(prefix) + "!"
}
trait Log { def log(m: String): String = m }
trait Upper extends Log { override def log(m: String) = super.log(m.toUpperCase) }
trait Stamp extends Log { val stamp = "t:"; override def log(m: String) = super.log(stamp + m) }
class Outer(val base: Int) {
  class Inner(n: Int) { def total = base + n }
  object Counter { var n = base; def next() = { n += 1; n } }
  case class Cell(v: Int) { def plus = v + base }
  def make(n: Int) = new Inner(n)
}
class Account(private var _balance: Double) {
  def balance = _balance
  def balance_=(v: Double): Unit = if (v >= 0) _balance = v
  def apply(k: Int) = _balance * k
  def update(k: Int, v: Double): Unit = _balance = k + v
  def unary_- = new Account(-_balance)
}
object Day extends Enumeration { type Day = Value; val Mon, Tue = Value; val Sun = Value(9, "Sunday") }
class Box[T: Ordering](val items: T*) { def best: T = items.max; lazy val size = { println("sizing"); items.size } }
class Oops(val code: Int) extends RuntimeException("code " + code)

object Inheritance {
  import Day._
  def weekend(d: Day) = d match { case Sun => true; case _ => false }
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setMaster("local[2]").setAppName("inheritance"))
    val shapes = List[Shape](new Square(3), new Square)
    println(sc.parallelize(shapes).map(_.area).collect().toList + " " + shapes)
    println((new Log with Upper with Stamp).log("x") + " " + (new Log with Stamp with Upper).log("x"))
    val o = new Outer(10)
    println(o.make(1).total + " " + new o.Inner(2).total + " " + o.Counter.next() + o.Counter.next() + " " + o.Cell(1).copy(v = 5).plus)
    val a = new Account(5); a.balance = -1; a.balance += 2; a(1) = a(2); a(3) += 1
    println(a.balance + " " + (-a).balance)
    println(Day.values + " " + Day.withName("Tue").id + " " + Day(9) + " " + Day.values.toList.map(weekend) + " " + (Mon < Tue))
    println(sc.parallelize(Seq(Tue, Mon, Tue)).map((_, 1)).reduceByKey(_ + _).sortByKey().collect().toList)
    for (d <- Day.values) print(d + ";")
    println(Day.values.map(_.id) + " " + Day.values.map(_.toString).mkString(","))
    val b = new Box("a", "c", "b"); println(b.best + b.size + b.size)
    try throw new Oops(3) catch { case e: Oops if e.code > 2 => println(e.getMessage + " " + e.getClass.getSimpleName) } finally println("done")
    sc.stop()
  }
}
