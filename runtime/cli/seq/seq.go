// Package seq makes SequenceFiles a destination of a command:
//
//	cmd.Output("seq", seq.Rows(SessionRecord))
//
// It stands apart from package cli so that other commands do not link package
// hadoop, and knows nothing of the format itself.
package seq

import (
	"github.com/reducegen/reducegen/runtime/cli"
	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/hadoop"
	"github.com/reducegen/reducegen/runtime/internal/raw"
	"github.com/reducegen/reducegen/runtime/internal/row"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// Pairs stores each record as the key and the value that split returns.
// The flag -compress chooses block compression.
func Pairs[T, K, V any](key *hadoop.Writable[K], value *hadoop.Writable[V], split func(T) (K, V)) func(cli.Target) (reduce.Output[T], error) {
	convert := func(v *T, p *hadoop.Pair[K, V]) error {
		p.Key, p.Value = split(*v)
		return nil
	}
	return func(t cli.Target) (reduce.Output[T], error) {
		return open(t, key, value, func() converter[T, hadoop.Pair[K, V]] { return convert })
	}
}

// Rows stores each record as Hadoop Streaming stores a tab-separated row: its
// first column is a Text key, and the others are a Text value.
func Rows[T any](rec *codec.Record[T]) func(cli.Target) (reduce.Output[T], error) {
	newConverter := func() converter[T, hadoop.Pair[string, string]] {
		w := row.NewWriter(rec.Text.Fields, row.Quoted, "\t")
		return func(v *T, p *hadoop.Pair[string, string]) error {
			w.Buf = w.Buf[:0]
			w.Begin()
			rec.Text.Format(w, v)
			if err := w.Finish(); err != nil {
				return err
			}
			p.Key, p.Value = cutRow(raw.String(w.Buf[:len(w.Buf)-len("\n")]))
			return nil
		}
	}
	return func(t cli.Target) (reduce.Output[T], error) {
		if err := rec.Text.Check(rec.Name); err != nil {
			return nil, err
		}
		return open(t, hadoop.Text, hadoop.Text, newConverter)
	}
}

// cutRow cuts a row at its first tab outside quotes.
func cutRow(text string) (first, rest string) {
	quoted := false
	for i := range len(text) {
		switch {
		case text[i] == '"':
			quoted = !quoted
		case text[i] == '\t' && !quoted:
			return text[:i], text[i+1:]
		}
	}
	return text, ""
}

func open[T, K, V any](t cli.Target, key *hadoop.Writable[K], value *hadoop.Writable[V], newConverter func() converter[T, hadoop.Pair[K, V]]) (reduce.Output[T], error) {
	if err := t.CheckFiles(); err != nil {
		return nil, err
	}
	var opts []hadoop.Option
	for _, flag := range []string{t.Mode, t.Compress} {
		if opt, ok := options[flag]; ok {
			opts = append(opts, opt)
		}
	}
	return converted[T, hadoop.Pair[K, V]]{hadoop.Output(key, value, t.Path, opts...), newConverter}, nil
}

var options = map[string]hadoop.Option{
	"append":  hadoop.Append(),
	"replace": hadoop.Replace(),
	"gzip":    hadoop.CompressBlocks(hadoop.Gzip),
	"zstd":    hadoop.CompressBlocks(hadoop.Zstd),
}
