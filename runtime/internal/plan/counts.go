package plan

// A Counter is something that every job counts.
type Counter int

// The counters, which reduce.Counters describes.
const (
	InputRecords Counter = iota
	Groups
	ReduceInputRecords
	ReduceOutputRecords
	CombineInputRecords
	CombineOutputRecords
	SpilledRecords
	SkippedRecords
	OutputRecords
	BytesRead
	BytesWritten
	counters
)

// Counts are the counters of a worker, a task or a job.
type Counts struct {
	Of      [counters]int64
	User    map[string]int64
	Largest Group
}

// A Group is named for the sake of its size.
type Group struct {
	Place   string
	Records int64
}

// Add adds other to c.
func (c *Counts) Add(other Counts) {
	for i, n := range other.Of {
		c.Of[i] += n
	}
	for name, n := range other.User {
		c.AddUser(name, n)
	}
	if other.Largest.Records > c.Largest.Records {
		c.Largest = other.Largest
	}
}

// AddUser adds n to one of the user's counters.
func (c *Counts) AddUser(name string, n int64) {
	if c.User == nil {
		c.User = map[string]int64{}
	}
	c.User[name] += n
}
