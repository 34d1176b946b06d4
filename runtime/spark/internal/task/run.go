package task

import (
	"context"
	"errors"
	"strings"
	"sync"

	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/internal/shuffle"
	"github.com/reducegen/reducegen/runtime/reduce"
)

var errTooManyRejects = errors.New("too many bad records")

// run carries out the order, and sends its report and then its parcels.
func (p *Process) run(ctx context.Context, job *plan.Job) error {
	if err := compare(p.briefing.Outline, Outline(job)); err != nil {
		return err
	}
	if err := p.importParcels(ctx, job); err != nil {
		return err
	}
	go p.exitWhenOrphaned()

	var report Report
	if job.SkipLimit > 0 {
		job.Reject = keepRejects(&report.Rejects, job.SkipLimit)
	}
	stage, last := job.Stages[p.order.Stage], p.order.Stage == len(job.Stages)-1
	var err error
	if last {
		report.Receipt, err = job.Write(ctx, plan.Part{
			Token: p.briefing.Token, Number: p.order.Number, Attempt: p.attempt, Tasks: p.order.Tasks, Workers: job.Workers,
		})
	} else if err = stage.Fill(ctx, job, p.order.Tasks); err == nil {
		err = job.Shuffle(stage).Compact(ctx, job.Workers)
	}
	report.Counts, report.AlreadyDone = job.Counts(), errors.Is(err, reduce.ErrAlreadyDone)
	// Another attempt would change neither of these, and the first process ends the job on reading of them.
	if err != nil && !report.AlreadyDone && !errors.Is(err, errTooManyRejects) {
		return err
	}
	if err != nil || last {
		return p.link.Send(Control, Encode(report))
	}
	return p.export(ctx, job.Shuffle(stage), report)
}

func (p *Process) importParcels(ctx context.Context, job *plan.Job) error {
	importers := make([]*shuffle.Importer, p.order.Stage)
	for id := range importers {
		importers[id] = job.Shuffle(job.Stages[id]).NewImporter()
	}
	err := p.link.receiveParcels(func(parcel shuffle.Parcel) error { return importers[parcel.Stage].Add(parcel) })
	for id := 0; id < len(importers) && err == nil; id++ {
		if err = importers[id].Close(); err == nil {
			err = job.Shuffle(job.Stages[id]).Compact(ctx, job.Workers)
		}
	}
	return err
}

func (p *Process) export(ctx context.Context, s *shuffle.Shuffle, report Report) error {
	from := shuffle.Sender{Stage: uint32(p.order.Stage), Task: uint32(p.order.Number)}
	report.Survey = s.Survey(from, p.order.Landmarks)
	if err := p.link.Send(Control, Encode(report)); err != nil {
		return err
	}
	return s.Export(ctx, from, func(parcel shuffle.Parcel) error { return p.link.sendParcel(0, parcel) })
}

// keepRejects returns a job's Reject that fails once it has kept one too many.
func keepRejects(kept *[]Reject, limit int) func(place, text string, cause error) error {
	var mu sync.Mutex
	return func(place, text string, cause error) error {
		mu.Lock()
		defer mu.Unlock()
		if *kept = append(*kept, Reject{place, strings.Clone(text), cause.Error()}); len(*kept) > limit {
			return errTooManyRejects
		}
		return nil
	}
}
