COPY (
  SELECT customer, name, sku, cents
  FROM read_csv(getenv('IN'), header = true, auto_detect = false,
                columns = {region: 'VARCHAR', customer: 'BIGINT', day: 'DATE', sku: 'VARCHAR', quantity: 'INT', cents: 'BIGINT'}) AS orders
  JOIN read_csv(getenv('CUSTOMERS'), header = true, auto_detect = false, columns = {customer: 'BIGINT', name: 'VARCHAR'}) AS customers USING (customer)
  ORDER BY customer, sku, cents
) TO (getenv('OUT')) (FORMAT csv, DELIMITER '\t', HEADER false, QUOTE '');
