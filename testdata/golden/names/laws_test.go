package names

import (
	"testing"

	"github.com/reducegen/reducegen/testdata/laws"
)

func TestLaws(t *testing.T) {
	laws.Record(t, keyRecord)
	laws.Key(t, keyByDst, "dst", "v")
}
