COPY (
  SELECT sku, unnest(max(cents, 3)) AS cents
  FROM read_csv(getenv('IN'), header = true, auto_detect = false,
                columns = {region: 'VARCHAR', customer: 'BIGINT', day: 'DATE', sku: 'VARCHAR', quantity: 'INT', cents: 'BIGINT'})
  GROUP BY sku ORDER BY sku, cents DESC
) TO (getenv('OUT')) (FORMAT csv, DELIMITER '\t', HEADER false, QUOTE '');
