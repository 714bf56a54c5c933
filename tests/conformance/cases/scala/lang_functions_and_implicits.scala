import scala.annotation.tailrec
import scala.util.control.Breaks._
import scala.reflect.ClassTag
import org.apache.spark.rdd.RDD
trait Monoid[A] extends Serializable { def zero: A; def plus(a: A, b: A): A }
object Monoid {
  implicit val ints: Monoid[Int] = new Monoid[Int] { val zero = 0; def plus(a: Int, b: Int) = a + b }
  implicit object Texts extends Monoid[String] { def zero = ""; def plus(a: String, b: String) = a + b }
  implicit def pairs[A, B](implicit x: Monoid[A], y: Monoid[B]): Monoid[(A, B)] = new Monoid[(A, B)] {
    def zero = (x.zero, y.zero)
    def plus(a: (A, B), b: (A, B)) = (x.plus(a._1, b._1), y.plus(a._2, b._2))
  }
}
def total[A: Monoid](xs: Seq[A]): A = { val m = implicitly[Monoid[A]]; xs.foldLeft(m.zero)(m.plus) }
println(total(List(1, 2)) + " " + total(List((1, "a"), (2, "b"))))
implicit class Topper[K: ClassTag, V: ClassTag](rdd: RDD[(K, V)]) {
  def best(implicit ord: Ordering[V]): RDD[(K, V)] = rdd.reduceByKey(ord.max(_, _))
}
println(sc.parallelize(Seq("a" -> 1, "a" -> 4, "b" -> 2)).best.collect().toList)
def mean[T](xs: Seq[T])(implicit n: Numeric[T]) = { import n._; xs.reduce(_ + _).toDouble / xs.size }
println(mean(Seq(1, 2)) + " " + mean(Seq(1.5f)))
def add(a: Int)(b: Int) = a + b
val inc = add(1) _
val curried = add _
println(List(1, 2).map(add(10)).map(inc andThen (_ * 2)) + " " + curried(2)(3) + " " + (add(_: Int)(4))(1))
def say(s: String) = { print(s); s }
def join(a: String, b: String = "-", c: String) = a + b + c
println(join(c = say("c"), a = say("a")))
def twice(body: => Unit): Unit = { body; body }
var n = 0; twice { n += 1 }; println(n)
@tailrec def count(i: Int, acc: Long = 0): Long = if (i == 0) acc else count(i - 1, acc + i)
println(count(100000))
def firstBig(xs: List[Int]): Int = { for (x <- xs) if (x > 2) return x; -1 }
println(firstBig(List(1, 3, 5)) + " " + firstBig(Nil))
breakable { for (i <- 1 to 9) { if (i > 2) break; print(i) } }; println()
val small: PartialFunction[Int, String] = { case 1 => "one" }
val any = small orElse ({ case x if x > 5 => "big" }: PartialFunction[Int, String])
println(List(1, 2, 9).collect(any) + " " + small.lift(2) + " " + any.isDefinedAt(3))
object Even { def unapply(n: Int) = n % 2 == 0 }
object Split { def unapply(s: String): Option[(Char, String)] = s.headOption.map((_, s.tail)) }
println(List[Any](2, 3, "ab", "", List(1, 2, 3), Array(1), (1, "x"), null, 2.0, 'c').map {
  case null => "null"; case Even() => "even"; case Split(h, t) => s"$t$h"; case List(1, rest @ _*) => rest.toString
  case a: Array[Int] => "ints"; case (n: Int, _) => "pair"; case d: Double if d > 1 => "double"; case _ => "other" })
case class Money(cents: Long) extends Ordered[Money] { def compare(o: Money) = cents compare o.cents; def *(k: Int) = Money(cents * k) }
implicit class Times(k: Int) { def *(m: Money) = m * k; def euros = Money(k * 100) }
println(List(3.euros, 2 * Money(5)).sorted + " " + (1.euros > Money(7)) + " " + List(1L).map(Money) + " " + (1 + BigInt(2)) + " " + 2 * BigDecimal("1.5"))
case class P(x: Int, y: String)
println(List((1, "a")).map(P.tupled) + " " + List((1, "a")).map((P.apply _).tupled) + " " + P(1, "a").productIterator.toList + P(1, "a").hashCode)
lazy val fibs: LazyList[Int] = 0 #:: 1 #:: fibs.zip(fibs.tail).map(p => p._1 + p._2)
println(fibs.take(7).toList)
val l: List[Any] = List(1, 2.5); val d: Double = Option(1.5).filter(_ > 2).getOrElse(0); val b: Byte = 7; val ch: Char = 65
println(s"$l $d ${b + b} $ch ${Option(2.5).filter(_ > 3).getOrElse(0)} ${if (n > 0) 1 else 2.5} ${-7 / 2} ${1L << 33} ${'a' + 1} ${5 % 3.0}")
val m = scala.collection.mutable.Map[String, List[Int]]().withDefaultValue(Nil); m("a") ::= 1; m("a") :+= 2; println(m)
type Edge = (Int, Int)
def flip(e: Edge): Edge = e.swap
println(sc.parallelize(Seq((1, 2))).map(flip).first() + " " + (for ((a, b) <- List((1, 2)); Some(c) <- List(Some(a), None)) yield b + c))
def isEven(n: Int): Boolean = n == 0 || isOdd(n - 1)
def isOdd(n: Int): Boolean = n != 0 && isEven(n - 1)
println(sc.parallelize(1 to 5).filter(isEven).collect().toList)
println(sc.parallelize(Seq(("a", 1), ("a", 3))).reduceByKey(math.max(_, _), 2).map(Function.tupled((k: String, v: Int) => k * v)).first())
val fs = for (i <- 1 to 3) yield { var j = i; () => { j += 1; j } }; println(fs.map(f => f() + f()))
