locally { class A { def f(x: Int) = "i"; def f(x: Double) = "d"; def f(x: Any) = "a"; def f(x: Int, y: Int*) = "v" }; val a = new A; println(a.f(1) + a.f(1L) + a.f("s") + a.f(1, 2) + a.f('c')) }
locally { def closing[R <: { def close(): Unit }, T](r: R)(f: R => T): T = try f(r) finally r.close(); println(closing(scala.io.Source.fromString("a\nb"))(_.getLines().size)) }
locally { def big[T <% Ordered[T]](a: T, b: T) = if (a > b) a else b; println(big(1, 2) + big("a", "b")) }
locally { def big[T <: Comparable[T]](a: T, b: T) = if (a.compareTo(b) > 0) a else b; println(big("a", "b") + big[Integer](1, 2)) }
locally { case class P(a: Int, b: Int); println(List(P(1, 2)).flatMap(P.unapply) + " " + P.unapply(P(1, 2)).get._1) }
locally { case class P(a: Int); object P { def apply(s: String): P = apply(s.length); val zero = P(0); implicit val o: Ordering[P] = Ordering.by(_.a) }; println(List(P("abc"), P.zero).sorted + " " + List("a").map(P(_)) + List(1).map(P.apply)) }
locally { class O { case class C(n: Int); object C { val one = C(1) }; def get = C.one }; println(new O().get) }
locally { import scala.math.Ordered.orderingToOrdered; case class K(a: Int, b: String) extends Ordered[K] { def compare(o: K) = (a, b) compare (o.a, o.b) }; println(List(K(2, "a"), K(1, "b")).min + " " + ((1, 2) < (1, 3))) }
locally { import Ordering.Implicits._; println(List(List(2), List(1, 5)).sorted + " " + ((1, "a") max (0, "z"))) }
locally { val m = Map(1 -> "a"); println(List(1).map(m) + " " + List(1, 2).collect(m) + List(1, 2).flatMap(m.get) + List(0).map(Array(5)) + List(0).map("xy") + List(1).filter(Set(1))) }
locally { val f: Int => Int => Int = a => b => a - b; println(f(3)(1) + " " + Function.uncurried(f)(3, 1) + " " + ((a: Int, b: Int) => a * b).curried(2)(3)) }
locally { val x = 5; val r = x match { case 1 | 2 => 1; case n if n > 3 => 2L; case _ => 'a' }; println(r + " " + (x: Long) * Int.MaxValue + " " + (x: Any).isInstanceOf[Int]) }
locally { val Pair = "(\\w)=(\\d)".r.unanchored; println(for (Pair(k, v) <- List("a=1", "b")) yield k -> v.toInt) }
locally { class Stack[+A](val items: List[A] = Nil) { def push[B >: A](b: B) = new Stack(b :: items) }; println(new Stack().push(1).push(2).items.sum) }
locally { abstract class Job[I, O: scala.reflect.ClassTag] extends Serializable { def f(i: I): O; def run(r: org.apache.spark.rdd.RDD[I]) = r.map(f) }; class Len extends Job[String, Int] { def f(s: String) = s.length }; println(new Len().run(sc.parallelize(Seq("ab"))).sum) }
locally { trait Db { def get = 1 }; trait Svc { self: Db => def twice = get * 2 + self.get }; println((new Svc with Db).twice) }
locally { object Units { implicit def toKm(d: Double): Km = Km(d); case class Km(v: Double) { def +(o: Km) = Km(v + o.v) } }; import Units._; val k: Km = 2.0; println(k + 3.0) }
locally { implicit class Q(val s: StringContext) { def up(args: Any*) = s.s(args: _*).toUpperCase }; println(up"a${1}b") }
locally { var i = 0; val xs = Iterator.continually { i += 1; i }.takeWhile(_ < 3).toList; println(xs :+ i) }
locally { val a = Array(3, 1); val t = a(0); a(0) = a(1); a(1) = t; a.indices.foreach(a(_) *= 2); println(a.toSeq) }
locally { println((1 to 3).map(_.toDouble).map(math.sqrt).map("%.1f".format(_)) + " " + (0 /: List(1, 2))(_ + _) + " " + (List(1, 2) :\ "")(_ + _)) }
locally { def g(): Unit = 5; println(g()); val u: Unit = (); println(u == (())); def h { 1 }; println(h) }
locally { case class V(var n: Int) { def +=(k: Int) = { n += k; this } }; val v = V(1); v += 2; var w = V(0); w += 1; println(v + " " + w) }
locally { val jm = new java.util.HashMap[String, Integer](); jm.put("a", 1); val n: Int = jm.get("a"); println(n + jm.getOrDefault("b", 2) + " " + (jm.get("z") == null) + jm.get("a").intValue) }
locally { class E(m: String, c: Throwable = null) extends Exception(m, c); case class Bad(n: Int) extends Exception(s"bad $n"); println(scala.util.Try(throw Bad(1)).failed.get.getMessage + new E("x", Bad(2)).getCause.getMessage) }
locally { val grouped = List(1, 2, 3).groupBy(_ % 2).map { case (k, v) => k -> v.sum }.toSeq.sortBy(_._1)(Ordering[Int].reverse); println(grouped) }
locally { sealed abstract class Color(val rgb: Int) extends Product with Serializable; object Color { case object Red extends Color(1); case object Blue extends Color(2); val all = Seq(Red, Blue) }; println(sc.parallelize(Color.all).map(_.rgb).sum + " " + Color.all.map(_.productPrefix)) }
locally { def curry(a: Int)(b: Int = a * 2)(implicit c: Int = 9) = a + b + c; println(curry(1)() + " " + curry(1)(1)(1)) }
locally { val opt: Option[Int] = None; println(opt.fold(0.0)(_ / 2) + " " + opt.toList.sum + " " + opt.size + " " + (Some(1) ++ Some(2)) + Some(1).mkString + Some(2).sum + Some(3).toSeq + Some(1).zip(Some(2))) }
locally { class Meter(val v: Double) extends AnyRef { override def equals(o: Any) = o match { case m: Meter => m.v == v; case _ => false }; override def hashCode = v.## }; println(sc.parallelize(Seq(1.0, 1.0)).map(new Meter(_)).mapPartitions(it => Iterator(it.toSet.size)).sum) }
locally { val t = (1, 2, 3); println(t.copy(_2 = 5) + " " + t.productIterator.mkString("|") + " " + (1 -> 2 -> 3) + Tuple2(1, 2).swap + new Tuple2("a", 1)._1) }
locally { def fact(n: BigInt): BigInt = if (n <= 1) 1 else n * fact(n - 1); println(fact(20) + " " + (fact(3) == 6) + List[BigDecimal](1, 2.5).sum) }
locally { var s = Set.empty[Int]; s += 1; s ++= Seq(2, 3); s -= 1; var m = Map[String, Int](); m += "a" -> 1; m += ("b" -> 2, "c" -> 3); var l = List(1); l +:= 0; l :::= List(5); println(s + " " + m + l) }
locally { object Main2 { private val secret = 1; class In { def peek = secret }; def apply(n: Int) = new In().peek + n; def unapplySeq(s: String): Option[Seq[Int]] = Some(s.map(_.asDigit)) }; val Main2(p, q, _*) = "123"; println(Main2(1) + p + q) }
locally { println(Seq(1, 2, 3) match { case init :+ last => init.sum * last }); println(Vector(1) match { case h +: Seq() => h }); println((1, List(2)) match { case (a, b :: Nil) => a + b }); println(Array(1, 2) match { case Array(_, rest @ _*) => rest }) }
locally { val fs: List[Int => Double] = List(_ + 1, x => x / 2, math.sqrt(_)); println(fs.map(_(9)) + " " + fs.reduce((f, g) => x => f(x) + g(x))(4)) }
locally { def time[R](label: String)(block: => R): R = { val r = block; println(label); r }; val c = time("count") { sc.parallelize(1 to 3).count }; println(c / 2.0) }
locally { class Counter extends Iterable[Int] { def iterator = Iterator(1, 2) }; val c = new Counter; println(c.map(_ * 2).toList + " " + c.sum + (for (x <- c if x > 1) yield x).toList) }
locally { case class Box[T](v: T) { def map[U](f: T => U) = Box(f(v)); def flatMap[U](f: T => Box[U]) = f(v) }; println(for (a <- Box(1); b <- Box(2.5); c = a + b) yield c * 2) }
locally { val data = sc.parallelize(Seq((1, 2.0))); def norm[K: scala.reflect.ClassTag, V](r: org.apache.spark.rdd.RDD[(K, V)])(implicit n: Numeric[V], v: scala.reflect.ClassTag[V]) = r.mapValues(n.toDouble).values.sum; println(norm(data)) }
locally { println(Seq("a" -> 1).toMap.withDefaultValue(0)("b") + " " + "abc".sliding(2).toList.headOption.map(_.reverse).getOrElse("") + 1.to(3).reverse.mkString + 10.0.toInt.toString.length) }
locally { val e: Either[String, Int] = Right(1); println(e.map(_ + 1).left.map(_.length).fold(_.toString, _ + "!") + (for { a <- e; b <- Right(2) } yield a + b)) }
locally { class P1(val x: Int) { def this(s: String) = this(s.toInt); def this() = this("7") }; class P2 extends P1("3") { override val x = 9 }; println(new P1().x + " " + new P2().x) }
locally { val arr = Array.ofDim[String](2); arr(0) = "a"; println(arr.toList + " " + arr.isInstanceOf[Array[String]] + arr.getClass.getSimpleName + 1.getClass + " " + "a".getClass + classOf[Int] + List(1).getClass.getName) }
locally { def show(x: Any): String = x match { case m: Map[_, _] => "map" + m.size; case s: Seq[t] => "seq"; case f: Function1[_, _] => "fn"; case p: Product => p.productArity.toString; case _: Unit => "unit"; case _ => "?" }; println(List(Map(1 -> 1), List(1), (x: Int) => x, (1, 2), (), 1).map(show)) }
locally { import scala.collection.mutable; val cache = mutable.Map.empty[Int, BigInt]; def fib(n: Int): BigInt = cache.getOrElseUpdate(n, if (n < 2) n else fib(n - 1) + fib(n - 2)); println(fib(80)) }
locally { object Reg { val items = scala.collection.mutable.ListBuffer[String](); def +=(s: String): this.type = { items += s; this } }; (Reg += "a") += "b"; println(Reg.items) }
locally { println(List(1, 2, 3).sortWith(_ > _).zipWithIndex.map { case (a, i) => a * i }.scanLeft(0.0)(_ + _).last + " " + List(1, 2).foldRight(List.empty[Int])(_ :: _) + List(List(1)).foldLeft(List[Int]())(_ ++ _)) }
