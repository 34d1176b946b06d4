package task

import (
	"fmt"
	"slices"

	"github.com/reducegen/reducegen/runtime/internal/plan"
)

// Outline describes what can be seen of a plan, which is all but the user's functions and the output.
func Outline(job *plan.Job) (lines []string) {
	for id, stage := range job.Stages {
		lines = append(lines, fmt.Sprintf("stage %d is %s %+v", id+1, stage.Name, stage.Shuffle))
		for _, input := range stage.Inputs {
			if input.Source != nil {
				lines = append(lines, fmt.Sprintf("stage %d reads %s", id+1, input.Source))
			}
			for _, earlier := range input.Stages {
				lines = append(lines, fmt.Sprintf("stage %d reads stage %d", id+1, slices.Index(job.Stages, earlier)+1))
			}
		}
	}
	return append(lines, fmt.Sprintf("up to %d bad records are skipped", job.SkipLimit))
}

// compare relies on the last line of an outline being like no other.
func compare(first, here []string) error {
	for i := range min(len(first), len(here)) {
		if first[i] != here[i] {
			return fmt.Errorf("a task's plan differs from the first process's: there %.300q, but in the task %.300q; "+
				"main must build the same plan every time, whatever the clock, the host or the environment", first[i], here[i])
		}
	}
	return nil
}
