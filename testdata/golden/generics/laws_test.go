package generics

import (
	"testing"

	"github.com/reducegen/reducegen/testdata/laws"
)

func TestLaws(t *testing.T) {
	laws.Record(t, CountRecord)
	laws.Key(t, CountByKey, "Key", "-Value")
	laws.Record(t, SpanRecord)
	laws.Key(t, IndexByRange, "Pair.Key", "Range")
}
