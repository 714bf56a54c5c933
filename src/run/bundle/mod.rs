//! A program made ready for a real Spark.
