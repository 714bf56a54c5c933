import java.text.Normalizer
import java.util.concurrent.ConcurrentHashMap
def show(value: => Any): Unit = println(try value catch { case e: Exception => e.toString })
show(Normalizer.normalize("Crème brûlée ﬁ", Normalizer.Form.NFKD).replaceAll("\\p{M}", "") + Normalizer.isNormalized("é", Normalizer.Form.NFC))
show({ val crc = new java.util.zip.CRC32; crc.update("spark".getBytes); crc.update(1); crc.getValue })
val settings = new java.util.Properties()
settings.load(new java.io.StringReader("# note\r\ntop = 3\nname:a\\\n   b\npath c\\\\d\\u0041\nempty\nkey\\ 1=x=y"))
show(Seq("top", "name", "path", "empty", "key 1", "absent").map(settings.getProperty(_)) + settings.getProperty("absent", "none") + settings.size)
show(sc.parallelize(1 to 5).filter(_ > settings.getProperty("top").toInt).count())
val stack = new java.util.Stack[Int]
show({ stack.push(1); stack.push(5); stack.push(1); (stack.pop(), stack.peek(), stack.toString, stack.size, stack.empty()) })
show({ stack.clear(); stack.pop() })
show({ val seen = new ConcurrentHashMap[String, Int](); seen.put("a", 1); seen.merge("a", 2, _ + _); (seen.get("a"), seen.computeIfAbsent("bc", _.length), seen.getOrDefault("z", 0), seen.size) })
show((java.util.Map.of("a", 1, "b", 2).get("b"), java.util.Set.of(1, 2).contains(2), java.util.List.of(1, 2)))
show(java.util.Map.of("a", 1).put("b", 2))
val buffer = java.nio.ByteBuffer.allocate(16).putInt(-2).putDouble(1.5).put("ab".getBytes)
show({ buffer.flip(); (buffer.getInt, buffer.getDouble(), buffer.remaining, buffer.get(12), buffer.array().toList) })
show(buffer.getLong)
