// Iterators, views, guards and lazy lists compute an element only when something asks for it.
val mapped = Iterator(1, 2, 3).map { n => println(s"map $n"); n }
println(mapped.hasNext)
val kept = mapped.filter { n => println(s"filter $n"); n > 1 }
println(kept.hasNext)
println(kept.size)

for (n <- List(1, 2) if { println(s"guard $n"); true }) println(s"body $n")

val doubled = Map("a" -> 1).view.mapValues { n => println("computed"); n * 2 }
println(doubled)
println(doubled("a") + doubled("a"))
println((1 to 1000000000).view.map(_ + 1).filter(_ % 2 == 0).take(2).toList)

lazy val fibonacci: LazyList[Long] = 0L #:: 1L #:: fibonacci.zip(fibonacci.tail).map { case (a, b) => a + b }
println(fibonacci(6))
println(fibonacci)

val readings = sc.parallelize(Seq(3, 1, 4, 1, 5, 9, 2, 6), 2)
println(readings.mapPartitions(_.grouped(3).map(_.sum)).collect().toList)
println(readings.mapPartitions(_.sliding(3).withPartial(false)).collect().toList)
println(readings.mapPartitions { numbers =>
  val (small, rest) = numbers.span(_ < 4)
  Iterator(small.size) ++ rest
}.collect().toList)
println(readings.mapPartitions { numbers =>
  val source = numbers.buffered
  new Iterator[List[Int]] {
    def hasNext: Boolean = source.hasNext
    def next(): List[Int] = {
      var rising = List(source.next())
      while (source.hasNext && source.head > rising.head) rising ::= source.next()
      rising.reverse
    }
  }
}.collect().toList)
