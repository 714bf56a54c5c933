factor = 2
scaled = sc.parallelize([1, 2, 3]).map(
    lambda n: n * factor)

# The function is pickled for the first job,
# with the value that factor has by then.
factor = 10
print(scaled.collect())

# Later changes do not reach it.
factor = 100
print(scaled.collect())
