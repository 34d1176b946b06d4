package recursive

import (
	"testing"

	"github.com/reducegen/reducegen/testdata/laws"
)

func TestLaws(t *testing.T) {
	laws.Record(t, NodeRecord)
	laws.Record(t, TeamRecord)
	laws.Key(t, TeamByName, "Name", "")
}
