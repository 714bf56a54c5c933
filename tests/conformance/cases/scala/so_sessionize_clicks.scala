val clicks = sc.parallelize(Seq(("u1", 5L), ("u2", 8L), ("u1", 20L), ("u1", 400L), ("u2", 900L), ("u1", 410L), ("u1", 1000L)))
val gap = 60
clicks.groupByKey.flatMapValues {
  _.toList.sorted.foldLeft(List.empty[List[Long]]) {
    case ((cur @ last :: _) :: done, t) if t - last <= gap => (t :: cur) :: done
    case (acc, t) => List(t) :: acc
  }.reverse.map(s => (s.last, s.head, s.size))
}.collect.foreach(println)
