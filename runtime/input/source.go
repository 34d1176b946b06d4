package input

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/reducegen/reducegen/runtime/internal/listing"
	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// A format starts on a file. It may pass over a header, and returns how to read what follows.
type format[T any] func(*blocks) (syntax[T], error)

// A syntax is how the records of one file are read.
type syntax[T any] struct {
	// cut returns where the last whole record of a text ends, or 0.
	cut   func(text string) int
	piece func(block) plan.Piece[T]
}

// A source is the files that a pattern names, in some format.
type source[T any] struct {
	settings
	pattern   string
	format    format[T]
	stdinUsed atomic.Bool
}

func stream[T any](pattern string, s settings, f format[T]) reduce.Stream[T] {
	if s.err != nil {
		return reduce.Stream[T](plan.Invalid[T](s.err))
	}
	return reduce.Stream[T](plan.From(&source[T]{settings: s, pattern: pattern, format: f}))
}

func (s *source[T]) String() string { return displayName(s.pattern) }

func (s *source[T]) Local() bool { return s.pattern == listing.Stdin }

// An excerpt is the detail of a split that is not a whole file.
type excerpt struct {
	Line  int64 // its first
	First bool  // it also stands for the header
}

func (s *source[T]) Splits(ctx context.Context, size int64) ([]plan.Split, error) {
	files, err := listing.Match(ctx, s.pattern)
	if err != nil {
		return nil, err
	}
	var splits []plan.Split
	for _, f := range files {
		parts := []plan.Split{{Name: f.Name, Length: f.Size}}
		if size > 0 && f.Size > size {
			if parts, err = s.divide(ctx, parts[0], size); err != nil {
				return nil, err
			}
		}
		splits = append(splits, parts...)
	}
	return splits, nil
}

// divide cuts a file between blocks. That takes a pass over it, as only what
// comes before a line end tells whether it lies inside quotes.
func (s *source[T]) divide(ctx context.Context, whole plan.Split, size int64) (splits []plan.Split, err error) {
	r, err := s.open(ctx, whole)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.Close()) }()
	r.size = int(min(int64(r.size), size))
	for r.file.plain {
		offset := r.offset
		b, err := r.next(r.cut)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if len(splits) == 0 || splits[len(splits)-1].Length >= size {
			detail, _ := json.Marshal(excerpt{b.line, len(splits) == 0}) // cannot fail
			splits = append(splits, plan.Split{Name: whole.Name, Offset: offset, Detail: detail})
		}
		splits[len(splits)-1].Length += int64(len(b.text))
	}
	if len(splits) < 2 {
		return []plan.Split{whole}, nil
	}
	return splits, nil
}

func (s *source[T]) Open(ctx context.Context, split plan.Split) (plan.Reader[T], error) {
	return s.open(ctx, split)
}

func (s *source[T]) open(ctx context.Context, split plan.Split) (*reader[T], error) {
	if split.Length < 0 && split.Name == s.pattern && s.stdinUsed.Swap(true) {
		return nil, fmt.Errorf("%s can be read only once; save it to a file", s)
	}
	f, err := openFile(ctx, split, &s.settings)
	if err != nil {
		return nil, err
	}
	r := &reader[T]{blocks: newBlocks(f, &s.settings)}
	if err = r.start(s.encoding); err == nil {
		r.syntax, err = s.format(r.blocks)
	}
	if err == nil && split.Detail != nil {
		var e excerpt
		if err = json.Unmarshal(split.Detail, &e); err == nil {
			r.jump(split.Offset, split.Length, e.Line)
		}
		if e.First {
			r.reported = -split.Offset
		}
	}
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return r, nil
}

// A reader cuts one split into pieces.
type reader[T any] struct {
	*blocks
	syntax[T]
}

func (r *reader[T]) Next() (plan.Piece[T], error) {
	b, err := r.next(r.cut)
	if err != nil {
		return nil, err
	}
	return r.piece(b), nil
}

func (r *reader[T]) Close() error { return r.file.Close() }
