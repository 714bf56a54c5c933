import scala.beans.BeanProperty

class Meter extends Serializable {
  @BeanProperty var reading = 0.0
  @BeanProperty var owner = ""
}

class Split(numbers: List[Int]) extends Serializable {
  lazy val (even, odd) = { println("splitting"); numbers.partition(_ % 2 == 0) }
  @transient lazy val first :: _ = numbers
}

val meters = sc.parallelize(1 to 3).map { n => val m = new Meter; m.setReading(n); m.setOwner("o" + n); m }
println(meters.map(m => (m.getOwner(), m.getReading)).collect().toList)

val split = new Split(List(1, 2, 3, 4, 5))
println("made")
println(split.odd)
println(split.even)
println(sc.parallelize(Seq(10, 20)).map(_ + split.first + split.even.sum).collect().toList)

lazy val Array(low, high): Array[Double] = { println("bounding"); Array(1, 9) }
lazy val Some(missing) = Option.empty[Int]
println("before")
println(high - low)
try println(missing) catch { case e: MatchError => println(e.getMessage) }
