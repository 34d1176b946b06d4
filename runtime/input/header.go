package input

import (
	"context"
	"errors"
	"fmt"

	"github.com/reducegen/reducegen/runtime/internal/csv"
)

// Header returns the names of the columns in the first file that pattern names,
// for a program that has no record type yet. Where [CSV] looks for the row that
// names a record's fields, Header takes the first that is as wide as the table.
func Header(ctx context.Context, pattern string, opts ...Option) (names []string, err error) {
	s := &source[struct{}]{settings: settingsOf(opts), pattern: pattern}
	s.format = func(b *blocks) (syntax[struct{}], error) {
		head, err := b.head()
		if names = csv.GuessHeader(head, s.separator); err == nil && names == nil {
			err = fmt.Errorf("%s is empty, so it has no header; check what wrote it", b.file.name)
		}
		return syntax[struct{}]{}, err
	}
	splits, err := s.Splits(ctx, 0)
	if err = errors.Join(s.err, err); err != nil {
		return nil, err
	}
	if len(splits) == 0 {
		return nil, fmt.Errorf("%s holds no file, so it has no header", s)
	}
	r, err := s.open(ctx, splits[0])
	if err != nil {
		return nil, err
	}
	return names, r.Close()
}
