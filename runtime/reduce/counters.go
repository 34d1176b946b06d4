package reduce

import "github.com/reducegen/reducegen/runtime/internal/plan"

// Counters say what a job did, summed over its stages.
type Counters struct {
	InputRecords   int64 `json:"input_records"`
	SkippedRecords int64 `json:"skipped_records"`
	OutputRecords  int64 `json:"output_records"`
	BytesRead      int64 `json:"bytes_read"`
	// BytesWritten is 0 for an output that is handed records and not bytes.
	BytesWritten int64 `json:"bytes_written"`

	// Groups counts those of By, Groups, Join and Combine.
	Groups              int64 `json:"groups"`
	ReduceInputRecords  int64 `json:"reduce_input_records"`
	ReduceOutputRecords int64 `json:"reduce_output_records"`
	// The records that Combine took, and those that it still had to sort.
	CombineInputRecords  int64 `json:"combine_input_records"`
	CombineOutputRecords int64 `json:"combine_output_records"`
	// SpilledRecords counts a record each time it is written to a temporary file.
	SpilledRecords int64 `json:"spilled_records"`

	// LargestGroup names the verb and the key of the largest group that By,
	// Groups or Join met, if it has at least 1,000 records.
	LargestGroup        string `json:"largest_group,omitempty"`
	LargestGroupRecords int64  `json:"largest_group_records,omitempty"`

	// User holds what was passed to [Task.Count].
	User map[string]int64 `json:"user,omitempty"`
	// AlreadyDone says that the output held this result before, and nothing was written.
	AlreadyDone bool `json:"already_done"`
}

func countersOf(c plan.Counts) Counters {
	return Counters{
		InputRecords:         c.Of[plan.InputRecords],
		SkippedRecords:       c.Of[plan.SkippedRecords],
		OutputRecords:        c.Of[plan.OutputRecords],
		BytesRead:            c.Of[plan.BytesRead],
		BytesWritten:         c.Of[plan.BytesWritten],
		Groups:               c.Of[plan.Groups],
		ReduceInputRecords:   c.Of[plan.ReduceInputRecords],
		ReduceOutputRecords:  c.Of[plan.ReduceOutputRecords],
		CombineInputRecords:  c.Of[plan.CombineInputRecords],
		CombineOutputRecords: c.Of[plan.CombineOutputRecords],
		SpilledRecords:       c.Of[plan.SpilledRecords],
		LargestGroup:         c.Largest.Place,
		LargestGroupRecords:  c.Largest.Records,
		User:                 c.User,
	}
}
