view-choice = 视图
view-rdds = RDD
view-partitions = 分区
view-storage = 存储
