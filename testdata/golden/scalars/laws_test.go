package scalars

import (
	"testing"

	"github.com/reducegen/reducegen/testdata/laws"
)

func TestLaws(t *testing.T) {
	laws.Record(t, PlainRecord)
	laws.Record(t, NamedRecord)
	laws.Key(t, NamedAll, "On,-Cents,Ratio", "Name,-Raw,Day,Wait,ID")
}
