COPY (
  SELECT clicks, count(*) FROM (
    SELECT count(*) AS clicks
    FROM read_csv(getenv('IN'), header = true, auto_detect = false,
                columns = {"user": 'VARCHAR', time: 'TIMESTAMP', url: 'VARCHAR', bytes: 'BIGINT'})
    GROUP BY url
  ) GROUP BY clicks ORDER BY clicks
) TO (getenv('OUT')) (FORMAT csv, DELIMITER '\t', HEADER false, QUOTE '');
