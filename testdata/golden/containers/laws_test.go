package containers

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/testdata/laws"
)

func TestLaws(t *testing.T) {
	laws.Record(t, BasketRecord)
	laws.Record(t, HollowRecord)
}

// A field that has no form in text is an error only where text is read or written.
func TestNoTextForm(t *testing.T) {
	require.ErrorContains(t, BasketRecord.Text.Check("Basket"), `Basket.Tags: containers.Tags has no form in text; leave it out with the tag csv:"-"`)
}
