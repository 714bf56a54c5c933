val text = "fig pear fig plum pear fig"
val words = sc.parallelize(text.split(" "), 2)
val counts = words.map((_, 1)).reduceByKey(_ + _)
println(counts.count())
val ordered = counts.sortByKey()
println(ordered.collect().mkString(" "))
