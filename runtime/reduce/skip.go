package reduce

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/reducegen/reducegen/runtime/internal/disk"
	"github.com/reducegen/reducegen/runtime/internal/plan"
)

// SkipBad lets a job pass over up to limit bad records: rows that do not parse,
// and records or groups declared [Bad]. Each is written to the file rejects as a
// line of JSON with its place, its reason and its text. One more fails the job.
func SkipBad(limit int, rejects string) Option {
	return func(s *plan.Settings) { s.SkipLimit, s.RejectsFile = limit, rejects }
}

// Bad marks err as the fault of the record or the group in hand. If the function
// of a [Map], a [By] or a [Join] returns it before emitting anything, [SkipBad]
// can skip that record or group. Any other error fails the job.
func Bad(err error) error {
	if err == nil {
		return nil
	}
	return badError{err}
}

type badError struct{ error }

func (e badError) Unwrap() error { return e.error }

func isBad(err error) bool { return errors.As(err, new(badError)) }

// A rejectsFile keeps the records that a job skips.
type rejectsFile struct {
	limit int
	file  *disk.File

	mu      sync.Mutex
	skipped int
}

func createRejects(d disk.Disk, name string, limit int) (*rejectsFile, error) {
	if name == "" {
		return nil, errors.New("SkipBad: name a file for the skipped records")
	}
	if holdsOtherData(d, name) {
		return nil, fmt.Errorf("%s exists and is not a rejects file; name another for the skipped records", name)
	}
	file, err := d.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	if err != nil {
		return nil, fmt.Errorf("rejects: %w", err)
	}
	return &rejectsFile{limit: limit, file: file}, nil
}

// holdsOtherData keeps a slip, such as naming the input, from costing a file.
func holdsOtherData(d disk.Disk, name string) bool {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return false
	}
	file, err := d.Open(name)
	if err != nil {
		return true
	}
	defer file.Close()
	const want = `{"place":`
	start := make([]byte, len(want))
	_, err = io.ReadFull(file, start)
	return err != nil || string(start) != want
}

func (r *rejectsFile) keep(place, text string, cause error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.skipped++; r.skipped > r.limit {
		return fmt.Errorf("%w (over the limit of %d skipped records)", cause, r.limit)
	}
	line := json.NewEncoder(r.file)
	line.SetEscapeHTML(false)
	return line.Encode(struct {
		Place  string `json:"place"`
		Reason string `json:"reason"`
		Text   string `json:"text"`
	}{place, cause.Error(), text})
}
