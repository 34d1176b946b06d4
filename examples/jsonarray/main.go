// Jsonarray sorts the rows of a CSV into a file that holds one JSON array. It
// shows an output of one's own, which is in array.go.
//
//	go run . -in testdata/cities.csv -out array:cities.json
package main

//go:generate go tool reducegen

import (
	"errors"

	"github.com/reducegen/reducegen/runtime/cli"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// A City is a row of the input, and an element of the array.
//
//reducegen:key BySize group=-People
type City struct {
	Name   string `json:"name"`
	People int    `json:"people"`
}

func command() *cli.Command[City, City] {
	cmd := cli.New(cli.Records(CityRecord), func(cities reduce.Stream[City]) reduce.Stream[City] {
		return reduce.Sort(cities, CityBySize)
	})
	cmd.Output("array", func(t cli.Target) (reduce.Output[City], error) {
		if t.Mode+t.Batch+t.Compress != "" {
			return nil, errors.New("array: takes no -mode, -batch or -compress")
		}
		return jsonArray[City](t.Path), nil
	})
	return cmd
}

func main() { command().Main() }
