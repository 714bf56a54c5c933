var counter = 5
val total = sc.longAccumulator
val numbers = sc.parallelize(1 to 4, 2)
val seen = numbers.map { n =>
  counter += n
  total.add(n)
  counter
}
println(seen.collect().mkString(" "))
println(s"counter = $counter")
println(s"total = ${total.value}")
