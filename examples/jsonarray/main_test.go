package main

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/reducetest"
)

var cities = []City{{"Oslo", 710_000}, {"Bergen", 290_000}, {"Tromsø", 78_000}}

func readArray(t *testing.T, path string) (cities []City) {
	text, err := os.ReadFile(path)
	if !errors.Is(err, fs.ErrNotExist) {
		require.NoError(t, json.Unmarshal(text, &cities))
	}
	return cities
}

func TestTheOutputConforms(t *testing.T) {
	reducetest.CheckOutput(t, cities, func() reducetest.Destination[City] {
		path := filepath.Join(t.TempDir(), "cities.json")
		return reducetest.Destination[City]{
			Output: func() reduce.Output[City] { return jsonArray[City](path) },
			Read:   func() []City { return readArray(t, path) },
		}
	})
}

func TestTheCommand(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cities.json")
	require.Zero(t, command().Run(t.Context(), []string{"-in", "testdata/cities.csv", "-out", "array:" + path}, t.Output(), t.Output()))
	require.Equal(t, cities, readArray(t, path))
}
