counter = 5
total = sc.accumulator(0)
numbers = sc.parallelize([1, 2, 3, 4], 2)
def visit(n):
    global counter
    counter += n
    total.add(n)
    return counter
seen = numbers.map(visit)
print(*seen.collect())
print("counter =", counter)
print("total =", total.value)
