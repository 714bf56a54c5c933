val parsed = sc.longAccumulator("parsed")
val readings = sc
  .textFile("data/station_readings.csv")
  .flatMap { line =>
    parsed.add(1)
    line.split(",")(2).toDoubleOption
  }

// Remove this line, and each job
// parses the file again.
readings.cache()

println(s"lowest ${readings.min()}")
println(s"highest ${readings.max()}")
println(s"lines parsed: ${parsed.value}")
