def square(n):
    print("squaring", n)
    return n * n

squares = sc.parallelize(range(4), 2).map(square)

# Remove this line, and all three steps fuse
# into one PythonRDD, which each job runs again.
squares.cache()

even = squares.filter(lambda n: n % 2 == 0)
labels = even.map(lambda n: f"#{n}")
print(labels.collect())
print(labels.collect())
