package spark

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/spark/internal/driver"
	"github.com/reducegen/reducegen/runtime/spark/internal/task"
)

// self is nil in the first process.
var self = task.Adopt()

// What the first process was started with, before main could change it.
var (
	startArgs   = slices.Clone(os.Args)
	startDir, _ = os.Getwd() // without one, tasks stay where Spark starts them
)

// An executor runs one job.
type executor struct {
	master     string
	partitions int
	args, env  []string

	submit  string
	earlier []task.Outcome
}

func (e *executor) Prepare(ctx context.Context, job *plan.Job) (cluster bool, err error) {
	if self != nil {
		return true, self.Take(ctx, job)
	}
	if e.earlier, err = history.begin(job); err != nil {
		return true, err
	}
	if e.master == "" {
		return true, errors.New("spark: the master is empty; name one, such as spark://host:7077 or local[2]")
	}
	if e.partitions < 0 || e.partitions > maxPartitions {
		return true, fmt.Errorf("spark: %d partitions are asked for, and it must be from 1 to %d", e.partitions, maxPartitions)
	}
	for _, stage := range job.Stages {
		for _, input := range stage.Inputs {
			if input.Source != nil && input.Source.Local() {
				return true, unreadable(input.Source.String())
			}
		}
	}
	e.submit, err = driver.Find()
	return true, err
}

func unreadable(source string) error {
	return fmt.Errorf("%s can be read only by this process, and so not from a cluster; put its records in files that all nodes share", source)
}

func (e *executor) Execute(ctx context.Context, job *plan.Job, token []byte, parallel bool) (receipts [][]byte, err error) {
	s, err := newSchedule(ctx, job, e.partitions, parallel || job.Partitioned)
	if err != nil {
		return nil, err
	}
	app, err := driver.Start(ctx, e.submit, e.master, e.args)
	if err != nil {
		return nil, err
	}
	defer app.Stop()
	job.Logger.Info("spark started", "master", e.master, "log", app.Log())

	briefing := task.Encode(task.Briefing{
		Args: startArgs, Dir: startDir, Env: e.environment(), Earlier: e.earlier, Outline: task.Outline(job), Token: token,
	})
	var reports []task.Report
	for id := range job.Stages {
		stage := s.stage(id)
		stage.Briefing = briefing
		if reports, err = runStage(ctx, job, app, stage); err != nil {
			return nil, err
		}
		s.learn(id, reports)
	}
	for _, report := range reports {
		receipts = append(receipts, report.Receipt)
	}
	return receipts, nil
}

func runStage(ctx context.Context, job *plan.Job, app *driver.Application, stage driver.Stage) ([]task.Report, error) {
	var total int64
	for _, order := range stage.Orders {
		total += order.Size
	}
	start, progress := time.Now(), func(done int64) { job.Progress(job, stage.ID, min(done, total), total) } // a retry counts twice
	progress(0)
	encoded, err := app.Run(ctx, stage, progress)
	if err != nil {
		return nil, err
	}
	progress(total)
	job.Logger.Info("stage ended", "stage", stage.ID, "name", stage.Name, "bytes", total, "tasks", len(encoded), "took", time.Since(start))

	reports := make([]task.Report, len(encoded))
	for i := range reports {
		if reports[i], err = task.Decode[task.Report](encoded[i]); err != nil {
			return nil, fmt.Errorf("spark: the report of task %d: %w", i, err)
		}
		if err := account(job, reports[i]); err != nil {
			return nil, err
		}
	}
	return reports, nil
}

// account does what the task would have done to the job, had it run in this process.
func account(job *plan.Job, report task.Report) error {
	job.Count(report.Counts)
	for _, reject := range report.Rejects {
		if err := job.Reject(reject.Place, reject.Text, errors.New(reject.Cause)); err != nil {
			return fmt.Errorf("%s: %w", reject.Place, err)
		}
	}
	if report.AlreadyDone {
		return reduce.ErrAlreadyDone
	}
	return nil
}

// The variables that the runtime itself reads, through package time and for a database.
var alwaysPassed = regexp.MustCompile(`^(TZ|MYSQL_PWD|PG(HOST|PORT|DATABASE|USER|PASSWORD|PASSFILE|SERVICE|SERVICEFILE|OPTIONS|APPNAME|TZ|` +
	`CONNECT_TIMEOUT|TARGETSESSIONATTRS|CHANNELBINDING|REQUIREAUTH|(MIN|MAX)PROTOCOLVERSION|SSL[A-Z]+))$`)

func (e *executor) environment() map[string]string {
	env := map[string]string{}
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); alwaysPassed.MatchString(name) || slices.Contains(e.env, name) {
			env[name] = value
		}
	}
	return env
}
