package task

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"

	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/internal/shuffle"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// A Process is this process, as a task.
type Process struct {
	link     *Link
	attempt  int
	briefing Briefing
	order    Order
	dirErr   error // harmless unless the job uses a relative path
}

// Adopt returns nil unless this process was started as a task. It must run before
// main, as a task is started with no arguments, where all could read them, and gets them here.
func Adopt() *Process {
	attempt, err := strconv.Atoi(os.Getenv(Variable))
	if err != nil {
		return nil
	}
	p := &Process{link: NewLink(os.Stdin), attempt: attempt}
	if p.briefing, err = receive[Briefing](p.link); err == nil {
		p.order, err = receive[Order](p.link)
	}
	if err != nil {
		p.exit(err)
	}
	if deal := p.order.Deal; deal != nil { // which needs nothing of main
		p.exit(p.link.receiveParcels(func(whole shuffle.Parcel) error {
			return whole.Divide(deal.Cuts, func(i int, share shuffle.Parcel) error { return p.link.sendParcel(deal.First+i, share) })
		}))
	}
	if err := p.imitateFirst(); err != nil {
		p.exit(err)
	}
	plan.Replaying.Store(true)
	return p
}

// imitateFirst lets main find what it found in the first process.
func (p *Process) imitateFirst() (err error) {
	os.Args = p.briefing.Args
	p.dirErr = os.Chdir(p.briefing.Dir)
	os.Stdin, err = os.Open(os.DevNull)
	for name, value := range p.briefing.Env {
		err = errors.Join(err, os.Setenv(name, value))
	}
	return errors.Join(err, os.Unsetenv(Variable))
}

// Take is given each job that main wants run on Spark. It answers for the earlier
// ones as the first process did. Given its own, it carries out its order and exits.
func (p *Process) Take(ctx context.Context, job *plan.Job) error {
	if len(p.briefing.Earlier) == 0 {
		plan.Replaying.Store(false)
		p.exit(p.run(ctx, job))
	}
	outcome := p.briefing.Earlier[0]
	p.briefing.Earlier = p.briefing.Earlier[1:]
	job.Count(outcome.Counts)
	switch {
	case outcome.AlreadyDone:
		return reduce.ErrAlreadyDone
	case outcome.Failure != "":
		return errors.New(outcome.Failure)
	}
	return plan.ErrRanElsewhere
}

// exitWhenOrphaned is for when all input has been read, and only a closed link can follow.
func (p *Process) exitWhenOrphaned() {
	_, _, _ = p.link.Receive()
	os.Exit(1)
}

// If a last word cannot be sent, its absence says as much.
func (p *Process) exit(err error) {
	if err != nil {
		_ = p.link.Send(Failure, []byte(p.explain(err)))
		os.Exit(1)
	}
	_ = p.link.Send(End, nil)
	os.Exit(0)
}

func (p *Process) explain(err error) string {
	if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
		return err.Error()
	}
	node, _ := os.Hostname() // only for the message
	text := fmt.Sprintf("node %q cannot see a file: %v; inputs and outputs must be on a file system that all nodes share, at the same path and open to Spark's user", node, err)
	if p.dirErr != nil {
		text += fmt.Sprintf(", and so must the working directory (%v)", p.dirErr)
	}
	return text
}
