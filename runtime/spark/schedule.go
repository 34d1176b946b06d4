package spark

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/internal/shuffle"
	"github.com/reducegen/reducegen/runtime/spark/internal/driver"
	"github.com/reducegen/reducegen/runtime/spark/internal/task"
)

const (
	partitionSize = 64 << 20
	// Spark tracks a block for every pair of tasks, so beyond this many they grow instead.
	maxDefaultPartitions = 10_000
	maxPartitions        = 100_000

	plentyOfFiles, maxWholeFile = 256, 2 << 30

	// The keys that the orders of one stage report: about a million, within bounds for each.
	stageLandmarks, minLandmarks, maxLandmarks = 1 << 20, 16, 1 << 12
)

// A schedule cuts each stage of a job into orders, once the stages before it have reported.
type schedule struct {
	job        *plan.Job
	partitions int
	parted     bool // the output takes more than one part
	splits     map[*plan.Input][]plan.Split
	surveys    map[*plan.Stage][]shuffle.Survey
}

// newSchedule lists every split, so that none is found missing after hours of work.
func newSchedule(ctx context.Context, job *plan.Job, partitions int, parted bool) (*schedule, error) {
	splits, err := job.Splits(ctx, 0)
	if err != nil {
		return nil, err
	}
	s := &schedule{job, partitions, parted, splits, map[*plan.Stage][]shuffle.Survey{}}
	for input, whole := range splits {
		if i := slices.IndexFunc(whole, isPipe); i >= 0 {
			return nil, unreadable(fmt.Sprintf("%q", whole[i].Name))
		}
		if splits[input], err = input.Source.Splits(ctx, s.splitSize(input)); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// isPipe tells a file of unknown length from a query, which any node can run.
func isPipe(split plan.Split) bool {
	if split.Length >= 0 {
		return false
	}
	_, err := os.Stat(split.Name)
	return err == nil
}

// learn takes the reports of a stage.
func (s *schedule) learn(id int, reports []task.Report) {
	stage := s.job.Stages[id]
	for _, report := range reports {
		s.job.Shuffle(stage).Absorb(report.Survey)
		s.surveys[stage] = append(s.surveys[stage], report.Survey)
	}
}

func (s *schedule) size(input *plan.Input) (bytes int64) {
	for _, split := range s.splits[input] {
		bytes += max(split.Length, 0)
	}
	for _, survey := range s.surveysOf(input) {
		bytes += survey.Size
	}
	return bytes
}

func (s *schedule) surveysOf(input *plan.Input) (surveys []shuffle.Survey) {
	for _, stage := range input.Stages {
		surveys = append(surveys, s.surveys[stage]...)
	}
	return surveys
}

// count returns how many orders should share that many bytes.
func (s *schedule) count(bytes int64) int {
	if s.partitions > 0 {
		return s.partitions
	}
	return int(min(bytes/partitionSize+1, maxDefaultPartitions))
}

// shareSize returns how many bytes of an input one order should read.
func (s *schedule) shareSize(input *plan.Input) int64 {
	total := s.size(input)
	return total/int64(s.count(total)) + 1
}

// splitSize returns how large a file may be and stay whole. To cut a text file, this
// process must read all of it, which is not worth while if there are plenty of others.
func (s *schedule) splitSize(input *plan.Input) int64 {
	if s.partitions > 0 {
		return s.shareSize(input)
	}
	return max(s.shareSize(input), min(s.size(input)/plentyOfFiles, maxWholeFile))
}

// A share is the tasks of one order.
type share struct {
	tasks []plan.Task
	size  int64
}

// stage returns the request that runs a stage.
func (s *schedule) stage(id int) driver.Stage {
	stage := s.job.Stages[id]
	request := driver.Stage{ID: id, Name: stage.Name, Keep: id < len(s.job.Stages)-1, Release: s.lastReadBy(id)}
	single := !request.Keep && !s.parted
	var shares []share
	for i, input := range stage.Inputs {
		if input.Source != nil {
			shares = append(shares, s.packSplits(i, input)...)
			continue
		}
		ranges, deal := s.ranges(input), task.Deal{}
		if !single {
			deal = task.Deal{First: len(shares), Cuts: cutsOf(ranges)}
		}
		if !single || slices.Index(stage.Inputs, input) == i { // one process needs an input's records only once
			request.Reads = append(request.Reads, s.reads(input, deal)...)
		}
		size := s.size(input) / int64(len(ranges))
		for _, keys := range ranges {
			shares = append(shares, share{[]plan.Task{{Input: i, Range: keys}}, size})
		}
	}
	if single || len(shares) == 0 {
		shares = []share{joined(shares)}
	}
	request.Orders = orders(id, shares)
	return request
}

// packSplits gives small splits an order to share.
func (s *schedule) packSplits(i int, input *plan.Input) (shares []share) {
	ideal := s.shareSize(input)
	for _, split := range s.splits[input] {
		if len(shares) == 0 || shares[len(shares)-1].size+split.Length/2 > ideal {
			shares = append(shares, share{})
		}
		open := &shares[len(shares)-1]
		open.tasks, open.size = append(open.tasks, plan.Task{Input: i, Split: split}), open.size+max(split.Length, 0)
	}
	return shares
}

func (s *schedule) ranges(input *plan.Input) []shuffle.Range {
	if input.Ranges != nil {
		return input.Ranges(s.job.Shuffles(input)[0])
	}
	return shuffle.EvenSurveyed(s.count(s.size(input)), s.surveysOf(input))
}

func (s *schedule) reads(input *plan.Input, deal task.Deal) (reads []driver.Read) {
	order := task.Encode(task.Order{Deal: &deal})
	for _, stage := range input.Stages {
		reads = append(reads, driver.Read{Stage: slices.Index(s.job.Stages, stage), Deal: order})
	}
	return reads
}

// lastReadBy lists the stages that this one reads and no later one does.
func (s *schedule) lastReadBy(id int) (ids []int) {
	for earlier, stage := range s.job.Stages[:id] {
		readsIt := func(reader *plan.Stage) bool {
			return slices.ContainsFunc(reader.Inputs, func(input *plan.Input) bool { return slices.Contains(input.Stages, stage) })
		}
		if readsIt(s.job.Stages[id]) && !slices.ContainsFunc(s.job.Stages[id+1:], readsIt) {
			ids = append(ids, earlier)
		}
	}
	return ids
}

func cutsOf(ranges []shuffle.Range) (cuts []string) {
	for _, keys := range ranges[1:] {
		cuts = append(cuts, keys.From)
	}
	return cuts
}

func joined(shares []share) (all share) {
	for _, s := range shares {
		all.tasks, all.size = append(all.tasks, s.tasks...), all.size+s.size
	}
	return all
}

// orders numbers the tasks across all shares, as that is the input order which ties keep.
func orders(stage int, shares []share) (orders []driver.Order) {
	landmarks, index := min(max(stageLandmarks/len(shares), minLandmarks), maxLandmarks), 0
	for number, s := range shares {
		for i := range s.tasks {
			s.tasks[i].Index, index = index, index+1
		}
		order := task.Order{Stage: stage, Number: number, Tasks: s.tasks, Landmarks: landmarks}
		orders = append(orders, driver.Order{Body: task.Encode(order), Size: s.size})
	}
	return orders
}
