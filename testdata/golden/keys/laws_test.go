package keys

import (
	"testing"

	"github.com/reducegen/reducegen/testdata/laws"
)

func TestLaws(t *testing.T) {
	laws.Key(t, RouteByHops, "Hops", "-Digest")
	laws.Key(t, RouteByStops, "-Stops", "Names")
	laws.Key(t, RouteByCorner, "-Corner,-Digest", "Marks")
}
