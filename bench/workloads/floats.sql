CREATE MACRO shortest(x) AS regexp_replace(x::VARCHAR, '\.0$', '');
COPY (
  SELECT sensor, count(*), shortest(min(value)), shortest(max(value)), shortest(max(latitude)), shortest(max(longitude))
  FROM read_csv(getenv('IN'), header = true, auto_detect = false,
                columns = {sensor: 'BIGINT', value: 'DOUBLE', latitude: 'DOUBLE', longitude: 'DOUBLE'})
  GROUP BY sensor ORDER BY sensor
) TO (getenv('OUT')) (FORMAT csv, DELIMITER '\t', HEADER false, QUOTE '');
