view-choice = View
view-rdds = RDDs
view-partitions = Partitions
view-storage = Storage
