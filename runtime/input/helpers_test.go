package input_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
)

func save(t testing.TB, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func collect[T any](ctx context.Context, in reduce.Stream[T], opts ...reduce.Option) (records []T, err error) {
	_, err = reduce.Run(ctx, in, output.Each(func(v T) error {
		records = append(records, v)
		return nil
	}), opts...)
	return records, err
}

func readCSV[T any](t testing.TB, rec *codec.Record[T], text string, opts ...input.Option) ([]T, error) {
	return collect(t.Context(), input.CSV(rec, save(t, "in.csv", text), opts...))
}

type reject struct{ Place, Reason, Text string }

// skipping returns the good records of a stream, and the bad ones with their places cut down to line numbers.
func skipping[T any](t testing.TB, in reduce.Stream[T], opts ...reduce.Option) (records []T, rejects []reject) {
	name := filepath.Join(t.TempDir(), "rejects")
	records, err := collect(t.Context(), in, append(opts, reduce.SkipBad(1000, name))...)
	require.NoError(t, err)
	text, err := os.ReadFile(name)
	require.NoError(t, err)
	for line := range strings.Lines(string(text)) {
		var r reject
		require.NoError(t, json.Unmarshal([]byte(line), &r))
		r.Place = r.Place[strings.LastIndexByte(r.Place, ':')+1:]
		rejects = append(rejects, r)
	}
	return records, rejects
}

// splitAt runs a job of one stage as a cluster would, with its files cut into splits of about that size.
func splitAt(bytes int) reduce.Option {
	return func(s *plan.Settings) { s.Executor = splitter{size: int64(bytes)} }
}

type splitter struct {
	plan.Local
	size int64
}

func (s splitter) Execute(ctx context.Context, job *plan.Job, token []byte, _ bool) ([][]byte, error) {
	splits, err := job.Splits(ctx, s.size)
	if err != nil {
		return nil, err
	}
	part := plan.Part{Token: token, Workers: 1}
	for i, split := range splits[job.Stages[0].Inputs[0]] {
		part.Tasks = append(part.Tasks, plan.Task{Index: i, Split: split})
	}
	receipt, err := job.Write(ctx, part)
	return [][]byte{receipt}, err
}
