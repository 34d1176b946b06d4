package optional

import (
	"testing"

	"github.com/reducegen/reducegen/testdata/laws"
)

func TestLaws(t *testing.T) {
	laws.Record(t, ReadingRecord)
	laws.Key(t, ReadingByPointer, "Sensor", "-At,Twice,Ref")
	laws.Key(t, ReadingByNull, "-Note,Level", "Seen,Count")
}
