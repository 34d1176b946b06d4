COPY (
  SELECT region, sum(quantity), sum(cents)
  FROM read_csv(getenv('IN'), header = true, types = {cents: 'BIGINT'})
  GROUP BY region ORDER BY region
) TO (getenv('OUT')) (FORMAT csv, DELIMITER '\t', HEADER false, QUOTE '');
