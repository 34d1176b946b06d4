package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/reducegen/reducegen/runtime/reduce"
)

// summarize prints the counters that have something to say.
func summarize(w io.Writer, call *call, c reduce.Counters, took time.Duration) {
	if c.AlreadyDone {
		fmt.Fprintf(w, "batch %q was already loaded; nothing was written\n", call.target.Batch)
		return
	}
	row := func(value, name string) { fmt.Fprintf(w, "%14s  %s\n", value, name) }
	optional := func(n int64, name string) {
		if n != 0 {
			row(humanize.Comma(n), name)
		}
	}
	row(humanize.Comma(c.InputRecords), "records read"+inBytes(c.BytesRead))
	optional(c.SkippedRecords, "skipped, and kept in "+call.rejects)
	optional(c.CombineInputRecords-c.CombineOutputRecords, "combined before the sort")
	optional(c.SpilledRecords, "spilled to disk")
	optional(c.Groups, "groups")
	for _, name := range slices.Sorted(maps.Keys(c.User)) {
		row(humanize.Comma(c.User[name]), strings.Trim(strconv.QuoteToGraphic(name), `"`))
	}
	row(humanize.Comma(c.OutputRecords), fmt.Sprintf("records written%s in %v", inBytes(c.BytesWritten), took.Round(time.Millisecond)))

	// One worker reduces a whole group, so this is where a job stops scaling.
	if share := 100 * c.LargestGroupRecords / max(c.ReduceInputRecords, 1); share >= 25 {
		fmt.Fprintf(w, "One group holds %d%% of the reduced records: %s\n", share, c.LargestGroup)
	}
}

func inBytes(n int64) string {
	if n == 0 {
		return ""
	}
	return " (" + humanize.IBytes(uint64(n)) + ")"
}

func writeCounters(file string, counters reduce.Counters) error {
	if file == "" {
		return nil
	}
	text, err := json.Marshal(counters)
	if err != nil {
		return err
	}
	return os.WriteFile(file, append(text, '\n'), 0o666)
}
