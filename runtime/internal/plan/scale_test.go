package plan

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

type parcel struct {
	text  string
	bytes []byte
	lines []string
	next  *parcel
	at    time.Time
}

func TestAScaleFindsWhatARecordPointsTo(t *testing.T) {
	const size = 1 << 20
	text := strings.Repeat("x", size)
	for _, v := range []parcel{{text: text}, {bytes: []byte(text)}, {lines: []string{text[:size/2], text[size/2:]}}, {next: &parcel{text: text}}} {
		assert.InEpsilon(t, size, new(Scale[parcel]).Weigh(&v), 0.01)
	}
	ring := &parcel{at: time.Now()}
	ring.next = ring
	assert.Less(t, new(Scale[parcel]).Weigh(ring), 1<<10)
}

func TestAScaleSoonNoticesLargerRecords(t *testing.T) {
	var scale Scale[string]
	small, large := "x", strings.Repeat("x", 1<<20)
	scale.Weigh(&small)
	missed := 0
	for scale.Weigh(&large) < len(large) {
		missed++
	}
	assert.Less(t, missed, 64)
}
