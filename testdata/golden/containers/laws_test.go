package containers

import (
	"testing"

	"github.com/reducegen/reducegen/testdata/laws"
)

func TestLaws(t *testing.T) {
	laws.Record(t, BasketRecord)
	laws.Record(t, HollowRecord)
}
