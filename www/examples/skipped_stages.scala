val visits = sc.textFile("data/web_access.log")
  .filter(_.contains("HTTP/"))
  .map(line => (line.split(" ")(0), 1))
  .reduceByKey(_ + _)

println(visits.count())

// The shuffle's files are still there, so
// job 1 skips the stage that wrote them.
// Choose it under "All jobs" to see that.
val regulars = visits.filter(_._2 > 1)
regulars.collect().foreach(println)
