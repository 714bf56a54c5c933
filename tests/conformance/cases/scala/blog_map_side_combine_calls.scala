// Where does the work of combineByKey happen? Count each of its three functions.
val Seq(created, folded, merged) = Seq("create", "fold", "merge").map(sc.longAccumulator(_))
val votes = sc.parallelize(Seq.tabulate(24)(i => (s"option${i % 3}", 1)), 4)

for (mapSide <- List(true, false)) {
  List(created, folded, merged).foreach(_.reset())
  val totals = votes.combineByKey[Int](
    (v: Int) => { created.add(1); v },
    (c: Int, v: Int) => { folded.add(1); c + v },
    (a: Int, b: Int) => { merged.add(1); a + b },
    new org.apache.spark.HashPartitioner(2), mapSideCombine = mapSide).collect()
  println(s"mapSideCombine=$mapSide ${totals.sorted.toList}")
  println(List(created, folded, merged).map(a => s"${a.name.get}=${a.value}").mkString("  ", " ", ""))
}
