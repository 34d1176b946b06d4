package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/reducegen/reducegen/runtime/reduce"
)

// jsonArray is the path of a file that will hold the result as one JSON array.
type jsonArray[T any] string

// Check makes a draft beside the file. Its name is the token.
func (path jsonArray[T]) Check(context.Context, bool) (reduce.Terms, error) {
	if _, err := os.Lstat(string(path)); err == nil {
		return reduce.Terms{}, fmt.Errorf("%q already exists", path)
	}
	draft, err := os.CreateTemp(filepath.Dir(string(path)), ".draft")
	if err != nil {
		return reduce.Terms{}, err
	}
	return reduce.Terms{Token: []byte(draft.Name())}, draft.Close()
}

func (jsonArray[T]) Open(_ context.Context, draft []byte, _, _ int) (reduce.Writer[T], error) {
	file, err := os.Create(string(draft))
	w := &arrayWriter[T]{file: file, text: bufio.NewWriter(file)}
	w.text.WriteString("[")
	return w, err
}

func (path jsonArray[T]) Commit(_ context.Context, draft []byte, _ [][]byte) error {
	return os.Rename(string(draft), string(path))
}

func (jsonArray[T]) Abort(_ context.Context, draft []byte) error { return os.Remove(string(draft)) }

type arrayWriter[T any] struct {
	file  *os.File
	text  *bufio.Writer
	comma string
}

func (w *arrayWriter[T]) Write(v T) error {
	w.text.WriteString(w.comma)
	w.comma = ","
	return json.NewEncoder(w.text).Encode(v)
}

func (w *arrayWriter[T]) Close() (receipt []byte, err error) {
	w.text.WriteString("]\n")
	return nil, errors.Join(w.text.Flush(), w.file.Sync(), w.file.Close())
}
