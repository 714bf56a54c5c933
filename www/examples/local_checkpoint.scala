val squares = sc.parallelize(1 to 100)
  .map(n => n * n)
  .filter(_ % 2 == 1)

// The lineage is cut, but the data stays
// in the executors' blocks: lose one, and
// nothing is left to compute it from.
squares.localCheckpoint()
println(squares.count())

val digits = squares.map(_ % 10)
println(digits.reduce(_ max _))
