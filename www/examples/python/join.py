sold = (sc.textFile("data/shop_orders.csv")
    .map(lambda line: line.split(","))
    .filter(lambda row: row[3].isdigit())
    .map(lambda row: (row[1], int(row[3]))))

depots = sc.parallelize(
    [("north", "Harbour"), ("south", "Mill")])

# PySpark tags each side, puts them together,
# and groups the whole by key.
joined = sold.join(depots)
for row in sorted(joined.collect()):
    print(row)
