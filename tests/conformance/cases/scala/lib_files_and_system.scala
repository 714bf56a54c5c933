import java.io._
import java.net.{URI, URL, URLDecoder, URLEncoder}
import java.nio.file.{Files, Paths}
import java.util.concurrent.atomic.{AtomicInteger, AtomicLong}
import java.util.{Base64, Objects, UUID}
import scala.io.{Codec, Source}
def show(value: => Any): Unit = println(try value catch { case e: Exception => e.toString })
show(Source.fromFile("data/windows_notes.txt").getLines().map(_.length).toList)
show(Source.fromFile(new File("data/tides.txt"), "UTF-8").mkString.length + " " + Source.fromFile("data/zh_words.txt")(Codec.UTF8).getLines().next())
show(Source.fromFile("data/absent.txt"))
show({ val source = Source.fromFile("data/tides.txt"); val lines = source.getLines(); source.close(); lines.size })
show(Source.fromString("a\nb").getLines().toList + " " + Source.fromString("abc").filter(_ != 'b').toList)
show(new File("data/memos").listFiles().map(file => (file.getPath, file.length, file.isFile)).sortBy(_._1).toList)
show((new File("data/").isDirectory, new File("data", "absent").exists, new File("a/b.txt").getName, new File("a/b.txt").getParent))
val report = new File(Files.createTempDirectory("report").toFile, "totals.txt")
show({ val out = new PrintWriter(report); out.println("a,1"); out.printf("%s,%s%n", "b", "2"); val unflushed = report.length; out.close(); (unflushed, report.length) })
show({ val out = new BufferedWriter(new FileWriter(report, true)); out.write("c,3"); out.newLine(); out.close(); Source.fromFile(report).getLines().toList })
show({ val in = new BufferedReader(new FileReader(report)); try Iterator.continually(in.readLine()).takeWhile(_ != null).toList finally in.close() })
show((Files.readAllLines(report.toPath), new String(Files.readAllBytes(Paths.get(report.getPath))).length, report.delete(), report.exists))
show({ val start = System.currentTimeMillis(); Thread.sleep(20); System.currentTimeMillis() - start >= 20 })
show((System.setProperty("colour", "red"), System.getProperty("colour"), sys.props.getOrElse("shade", "none"), sys.env.get("NO_SUCH_VARIABLE"), System.getenv("NO_SUCH_VARIABLE")))
show(sys.error("stop"))
show({ val counter = new AtomicInteger(); sc.parallelize(1 to 4, 2).map(_ => counter.incrementAndGet()).collect().toList + " " + counter + new AtomicLong(5).addAndGet(2) })
show({ val local = new ThreadLocal[Int] { override def initialValue(): Int = 3 }; local.set(local.get + 1); local.get })
show((UUID.randomUUID().toString.length, UUID.nameUUIDFromBytes("a".getBytes), UUID.fromString("123e4567-e89b-12d3-a456-426614174000").hashCode, Objects.hash("a", "b")))
show(java.security.MessageDigest.getInstance("MD5").digest("spark".getBytes).map("%02x".format(_)).mkString)
show(Base64.getEncoder.encodeToString("spark!!".getBytes) + new String(Base64.getDecoder.decode("cmRk")))
show({ val url = new URL("https://me@example.org:8080/a/b%20c?q=1#top"); (url.getProtocol, url.getHost, url.getPort, url.getPath, url.getQuery, url.getRef, url.toURI.getPath) })
show(new URL("example.org/a"))
show(new URI("http://example.org/a b"))
show(URLEncoder.encode("a b&单", "UTF-8") + URLDecoder.decode("a+b%26%E5%8D%95", "UTF-8") + new URI("/a?b").getHost)
