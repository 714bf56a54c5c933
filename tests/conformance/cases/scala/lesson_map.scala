val offset = 100
val numbers = sc.parallelize(1 to 12, 3)
val doubled = numbers.map(n => n * 2)
val shifted = doubled.map(n => n + offset)
println(shifted.collect().mkString(" "))
