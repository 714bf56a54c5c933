/* Comments /* nest */ in Scala. */
val 单词 = sc.parallelize(Seq("a b", "b c"), 2)
val `word count` = 单词 flatMap { _ split " " } map { (_, 1) } reduceByKey (_ + _)
for ((word, count) ← `word count`.collect.sorted) println(s"$word${if (count > 1) s" x$count" else ""} costs $$1")
val sizes = List(
  0xFF,
  1_000,
  -0x10,
)
println(sizes map { size: Int =>
  val half = size / 2
  half +
    1
})
val pairs = for {
  n <- sc
    .parallelize(1 to 3)
  square = n * n
  (label, sign) <- Seq(("up", 1), ("down", -1))
  if square > 1
} yield label -> sign * square
println(pairs.collect().toList)
var n = 0
do n += 2
while (n < 5)
val recover: PartialFunction[Throwable, Int] = { case _: ArithmeticException => -1 }
println(try n / 0 catch recover)
println(raw"a\tb$n" + """ "quoted" \d""" + '\u0041' + 1e2 + 1.5f)
println(1 :: 2 :: Nil ::: List(3) match { case first :: (rest @ _ :: _) => rest.map(-_ + first); case _ => Nil })
