for size in [0, 30, 390, 420, 1000, 2500, 9000]:
    words = sc.range(size).map(str)
    print(size, [words.countApproxDistinct(error) for error in (0.3, 0.05, 0.02)])
print(sc.parallelize([(n, None, -n / 3) for n in range(700)]).countApproxDistinct())
