visitors = sc.parallelize(range(3000), 2).map(lambda i: "visitor-%d" % (i * 7 % 800))
print("exact distinct:", visitors.distinct().count())
print("estimate:", visitors.countApproxDistinct())
print("tighter estimate:", visitors.countApproxDistinct(relativeSD=0.01))

# With a generous timeout these finish and give the exact figure
sizes = sc.parallelize(range(1000), 2)
print(sizes.countApprox(timeout=60000, confidence=0.9))
total = sizes.sumApprox(60000)
print(total, total.low, total.high)
print(sizes.meanApprox(60000, 0.99))
