class Box(var n: Int) extends Serializable

val box = new Box(0)
println(sc.parallelize(Seq.fill(5)(box), 2).map { it => it.n += 1; it.n }.collect().toList)
println(box.n)

val twice = sc.parallelize(1 to 2, 2).flatMap { n => val made = new Box(n); Seq(("a", made), ("b", made)) }.collect()
twice(0)._2.n = 10
println(twice.map(_._2.n).toList)
