// Unsorted maps and sets print in the order of their hash tables, which depends on how each was sized.
import scala.collection.mutable

for (size <- List(1, 4, 5, 6, 11, 12, 13, 24, 25, 50)) {
  val keys = (1 to size).map(_ * 37)
  val grown = mutable.HashMap[Int, Int]()
  keys.foreach(key => grown(key) = 1)
  println(grown.keys.mkString(","))
  println(mutable.Set(keys: _*))
  println(mutable.Set.from(keys.toList))
  println((grown ++ grown).keys)
  println(keys.toSet)

  val put = new java.util.HashMap[String, Int]()
  val merged = new java.util.HashMap[String, Int]()
  for (key <- keys) {
    put.put("k" + key, 1)
    merged.merge("k" + key, 1, (a, b) => a + b)
  }
  println(put.keySet())
  println(merged.keySet())
  println(new java.util.HashMap[String, Int](put).keySet())
}

val many = (1 to 3000).map("k" + _).toSet
println(many.take(9))
println(many -- (5 to 3000).map("k" + _))
println(Set("Aa", "BB", "AaAa", "BBBB", "AaBB", "x") - "BBBB")

val words = "the quick brown fox and the dog".split(" ")
println(words.groupBy(_.length).map { case (length, group) => (length, group.length) })
println(words.toList.groupBy(_.length))
println(words.groupMapReduce(identity)(_ => 1)(_ + _))
