// Package driver runs a Spark application that carries out orders, a stage at a time.
// Orders, parcels and reports are only bytes to it.
package driver

import (
	"context"
	"encoding/json"
	"fmt"
)

// A Stage is a request to driver.py, sent as a line of JSON.
type Stage struct {
	ID       int
	Name     string
	Briefing []byte
	Orders   []Order
	// Reads are the earlier stages whose parcels go to these orders.
	Reads []Read
	// Keep says that later stages will read this one.
	Keep bool
	// Release lists the stages that nothing reads after this one.
	Release []int
}

// An Order is one task for Spark. Its Size counts towards the stage's progress.
type Order struct {
	Body []byte
	Size int64
}

// A Read is a stage, and the order that addresses its parcels.
type Read struct {
	Stage int
	Deal  []byte
}

// A Reply holds the reports of a stage's orders, or a failure, or else progress.
type Reply struct {
	Reports [][]byte
	Failure string
	// Own says that the failure is the job's and not Spark's.
	Own  bool
	Done int64
}

// Run runs a stage of at least one order, and returns the winning attempts' reports in order.
func (a *Application) Run(ctx context.Context, stage Stage, progress func(done int64)) ([][]byte, error) {
	defer context.AfterFunc(ctx, func() { _ = a.conn.Close() })()
	// If the driver has failed and cannot be written to, its reply says why.
	_ = json.NewEncoder(a.conn).Encode(stage)
	for {
		var reply Reply
		err := a.replies.Decode(&reply)
		switch {
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case err != nil:
			return nil, a.blame("the application ended before the job did")
		case reply.Own:
			a.keepLog = true
			return nil, fmt.Errorf("%s\nSpark's log is %s", reply.Failure, a.log)
		case reply.Failure != "":
			return nil, a.blame(reply.Failure)
		case reply.Reports == nil:
			progress(reply.Done)
		case len(reply.Reports) != len(stage.Orders):
			return nil, a.blame(fmt.Sprintf("%d tasks gave %d reports", len(stage.Orders), len(reply.Reports)))
		default:
			return reply.Reports, nil
		}
	}
}

func (a *Application) blame(cause string) error {
	a.keepLog = true
	return fmt.Errorf("spark: %.1000s\nSpark's log is %s", cause, a.log)
}
