// A call's line is that of its last argument, unless an implicit argument follows.
val numbers = sc.parallelize(
  1 to 6,
  2
)
val kept = numbers.filter {
  n =>
    n > 1
}
val pairs = kept.map(
  n => (n % 2, n)
)
val cased = pairs.filter {
  case (k, v) =>
    v > 0
}
val values = cased.mapValues { v =>
  v + 1
}
val sums = values.reduceByKey(
  _ + _,
  3
)
val joined = sums.join(
  pairs
    .mapValues(_ + 1)
    .filter(_._2 > 0)
)
val both = joined union
  joined
val sorted = both.sortByKey(
  false
)
val folded = sorted.mapValues(_._1).foldByKey(
  0
)(
  (a, b) =>
    a + b
)
val flat = folded
  .flatMapValues(v => {
    List(v)
  })
  .groupByKey(
  )
  .mapValues({
    val offset = 1
    group => group.sum + offset
  })
  .values
  .distinct(
    2
  )
  .keyBy(
    identity
  )
  .partitionBy(
    new org.apache.spark.HashPartitioner(
      2
    )
  )
  .keys
println(flat
  .map(_ + 1)
  .sum())
