import scala.collection.mutable
// The functions of one stage travel together, so within a task they share what they capture.
var seen = 0
val log = mutable.ArrayBuffer[Int]()
val counted = sc.parallelize(1 to 6, 2).map { n => seen += 1; log += n; n }.filter(_ => seen != 2).map(n => (n, seen, log.size))
println(counted.collect().toList + " " + seen + " " + log)
val both = sc.longAccumulator("both")
println(sc.parallelize(1 to 3, 1).map { n => both.add(1); n }.map { _ => both.add(10); both.value }.collect().toList + " " + both.value)
// Records are copied into tasks, through shuffles and back to the driver.
val cells = Seq(Array(1), Array(2))
val grouped = sc.parallelize(cells, 1).map { cell => cell(0) += 10; (0, cell) }.groupByKey()
grouped.foreach(_._2.foreach(cell => cell(0) += 100))
println(grouped.values.flatMap(_.map(_(0))).collect().toList + " " + cells.map(_(0)))
val zero = mutable.ListBuffer(0)
println(sc.parallelize(1 to 4, 2).aggregate(zero)(_ += _, _ ++= _).sorted + " " + zero)
// Asking whether there is a record does not run a map on it.
sc.parallelize(1 to 2, 1).map { n => println("map " + n); n }.foreachPartition(it => println(it.hasNext + " " + it.nonEmpty))
