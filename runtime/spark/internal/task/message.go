// Package task is a job's binary as Spark runs it: a process that takes one order,
// reads parcels of sorted records, writes others, and exits. It knows nothing of Spark.
package task

import (
	"bytes"
	"encoding/gob"

	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/internal/shuffle"
)

// A Briefing is what every task of a job is told. It may hold passwords.
type Briefing struct {
	Args []string
	Dir  string
	Env  map[string]string
	// Earlier is how the program's earlier jobs on Spark ended.
	Earlier []Outcome
	Outline []string
	Token   []byte
}

// An Outcome is what Run made of a job.
type Outcome struct {
	Counts      plan.Counts
	AlreadyDone bool
	Failure     string
}

// An Order is the work of one process: some tasks of a stage, or else a Deal.
type Order struct {
	Stage int
	// Number is the order's place among those of its stage, and in the last stage its part.
	Number int
	Tasks  []plan.Task
	// Landmarks is how many keys to report, for the ranges of later stages.
	Landmarks int

	Deal *Deal
}

// A Deal addresses parcels to the orders of the next stage.
type Deal struct {
	// First is the number of the order that takes the keys before the first cut.
	First int
	Cuts  []string
}

// A Report is the result of an attempt. Only those of the winners are read, so counts are exact.
type Report struct {
	Counts      plan.Counts
	Rejects     []Reject
	Survey      shuffle.Survey
	Receipt     []byte
	AlreadyDone bool
}

// A Reject is a bad record that a task passed over.
type Reject struct{ Place, Text, Cause string }

// A Message goes between the first process and a task.
type Message interface{ Briefing | Order | Report }

// Encode returns a message as bytes.
func Encode[M Message](message M) []byte {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(message); err != nil {
		panic(err) // only a type can be at fault, and these are fixed
	}
	return data.Bytes()
}

// Decode is the inverse of Encode.
func Decode[M Message](data []byte) (message M, err error) {
	err = gob.NewDecoder(bytes.NewReader(data)).Decode(&message)
	return message, err
}
