use super::*;

fn keyed(hot: u32, rest: &str) -> [Ran; 2] {
    [
        scala(&format!(
            "val r = sc.parallelize(0 until 2000, 4).map(n => (if (n < {hot}) 1 else n % 40, n))\nr.{}",
            rest.replace("PLACED", "new org.apache.spark.HashPartitioner(4)").replace("ADD", "_ + _")
        )),
        python(&format!(
            "r = sc.parallelize(range(2000), 4).map(lambda n: (1 if n < {hot} else n % 40, n))\nr.{}",
            rest.replace("PLACED", "4").replace("ADD", "max")
        )),
    ]
}

#[test]
fn a_hot_key_skews_a_shuffle() {
    for ran in keyed(1600, "partitionBy(PLACED).count()") {
        let skew = Evidence::Skew {
            partition: 1,
            partitions: 4,
            largest: 1700,
            mean_of_others: 100,
            in_bytes: false,
            shuffled: true,
        };
        assert_eq!(ran.finds("skew", "partitionBy").evidence, skew);
    }
    for ran in keyed(1900, "groupByKey().count()") {
        assert!(matches!(ran.finds("skew", "groupByKey").evidence, Evidence::Skew { partition: 1, .. }));
    }
    keyed(1600, "reduceByKey(ADD).count()")
        .iter()
        .chain(&keyed(400, "partitionBy(PLACED).count()"))
        .for_each(Ran::is_quiet);
}

#[test]
fn a_filter_skews_only_the_work_after_it() {
    let [filtered, mapped] = [".count()", ".map(_ + 1).map(_ + 1).count()"]
        .map(|rest| scala(&format!("sc.parallelize(0 until 4000, 4).filter(_ < 900){rest}")));
    filtered.is_quiet();
    mapped.finds("skew", "filter");
    let [filtered, mapped] = [".count()", ".map(abs).map(abs).count()"]
        .map(|rest| python(&format!("sc.parallelize(range(4000), 4).filter(lambda n: n < 900){rest}")));
    filtered.is_quiet();
    mapped.finds("skew", "filter");
}

#[test]
fn few_keys_leave_many_partitions_empty() {
    let sums = |partitions: u32| {
        [
            scala(&format!(
                "sc.parallelize(0 until 90, 2).map(n => (n % 3, n)).reduceByKey(_ + _, {partitions}).mapValues(_ + 1).count()"
            )),
            python(&format!(
                "sc.parallelize(range(90), 2).map(lambda n: (n % 3, n)).reduceByKey(max, {partitions}).mapValues(abs).count()"
            )),
        ]
    };
    for ran in sums(20) {
        assert_eq!(
            ran.finds("empty-partitions", "reduceByKey").evidence,
            Evidence::EmptyPartitions { empty: 17, partitions: 20, shuffled: true }
        );
    }
    sums(6).iter().for_each(Ran::is_quiet);
    scala("sc.parallelize(1 to 3, 12).map(_ + 1).count()").finds("empty-partitions", "parallelize");
    python("sc.parallelize([1, 2, 3], 12).map(abs).count()").finds("empty-partitions", "parallelize");
}
