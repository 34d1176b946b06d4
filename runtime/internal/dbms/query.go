package dbms

import "context"

// each runs a query, and for every row scans into targets and calls visit.
func each(ctx context.Context, q Querier, query string, args, targets []any, visit func()) error {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		visit()
	}
	return rows.Err()
}

// Strings returns the one column of a query's rows.
func Strings(ctx context.Context, q Querier, query string, args ...any) (all []string, err error) {
	var one string
	err = each(ctx, q, query, args, []any{&one}, func() { all = append(all, one) })
	return all, err
}

// uniques gathers rows of an index and a column, which come index by index.
func uniques(ctx context.Context, q Querier, query string, args ...any) (all [][]string, err error) {
	var index, column, last string
	err = each(ctx, q, query, args, []any{&index, &column}, func() {
		if all == nil || index != last {
			all, last = append(all, nil), index
		}
		all[len(all)-1] = append(all[len(all)-1], column)
	})
	return all, err
}

// firstToFail returns the first row that retry fails on, or -1.
func firstToFail(rows int, retry func(row int) error) int {
	for row := range rows {
		if retry(row) != nil {
			return row
		}
	}
	return -1
}
