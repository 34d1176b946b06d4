COPY (
  SELECT DISTINCT sku, quantity, region
  FROM read_csv(getenv('IN'), header = true, auto_detect = false,
                columns = {region: 'VARCHAR', customer: 'BIGINT', day: 'DATE', sku: 'VARCHAR', quantity: 'INT', cents: 'BIGINT'})
  ORDER BY sku, quantity, region
) TO (getenv('OUT')) (FORMAT csv, DELIMITER '\t', HEADER false, QUOTE '');
