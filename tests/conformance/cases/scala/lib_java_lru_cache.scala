import java.util.{LinkedHashMap, Map => JMap}
val hits = sc.parallelize("a b a c d a b e c a f b".split(" ").toSeq, 2)
val report = hits.mapPartitions { pages =>
  val cache = new LinkedHashMap[String, Integer](8, 0.75f, true) {
    override def removeEldestEntry(e: JMap.Entry[String, Integer]): Boolean = size() > 3
  }
  var misses = 0
  pages.foreach { p => cache.computeIfAbsent(p, _ => { misses += 1; 0 }); cache.computeIfPresent(p, (_, n) => n + 1) }
  cache.putIfAbsent("z", 9); cache.replace("a", 100); cache.getOrDefault("b", 0); cache.compute("q", (_, _) => null)
  Iterator(s"$misses misses, $cache")
}
report.collect().foreach(println)
