package cli

import (
	"regexp"
	"slices"
	"strings"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// An Input reads one value of -in, with the options that other flags ask for. [input.Lines] is one.
type Input[T any] func(pattern string, opts ...input.Option) reduce.Stream[T]

var jsonLinesName = regexp.MustCompile(`(?i)^jsonl:|\.(jsonl|ndjson)(\.\w+)?$`)

// Records reads CSV, or JSON Lines where -in starts with "jsonl:" or has that extension.
func Records[T any](rec *codec.Record[T], opts ...input.Option) Input[T] {
	return func(pattern string, more ...input.Option) reduce.Stream[T] {
		read := input.CSV[T]
		if jsonLinesName.MatchString(pattern) {
			read = input.JSONLines[T]
		}
		return read(rec, strings.TrimPrefix(pattern, "jsonl:"), slices.Concat(opts, more)...)
	}
}
