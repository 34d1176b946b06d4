"""The sessions workload in Spark SQL: spark-submit sessions.py IN OUT.

Partitioning by ranges of the user serves the windows, the grouping and the order of
the result with one shuffle. With a closing ORDER BY in its place, there are two.
"""

import sys

from pyspark.sql import SparkSession

QUERY = """
WITH ranged AS (
  SELECT /*+ REPARTITION_BY_RANGE(`user`) */ * FROM clicks
), marked AS (
  SELECT *, int(coalesce(time - lag(time) OVER (PARTITION BY `user` ORDER BY time) > INTERVAL 30 MINUTES, true)) AS fresh
  FROM ranged
), numbered AS (
  SELECT *, sum(fresh) OVER (PARTITION BY `user` ORDER BY time ROWS UNBOUNDED PRECEDING) AS session FROM marked
)
SELECT `user`, min(time) AS started, max(time) AS ended, count(*), sum(bytes), min_by(url, time), max_by(url, time)
FROM numbered GROUP BY `user`, session SORT BY `user`, session
"""

source, target = sys.argv[1:]
spark = SparkSession.builder.config("spark.sql.session.timeZone", "UTC").getOrCreate()
clicks = spark.read.csv(source, header=True, schema="user STRING, time TIMESTAMP, url STRING, bytes BIGINT")
clicks.createTempView("clicks")
# In Java's patterns there is no way to drop the trailing zeros of a fraction, so these keep three digits.
spark.sql(QUERY).write.csv(target, sep="\t", timestampFormat="yyyy-MM-dd'T'HH:mm:ss.SSS'Z'")
spark.stop()
