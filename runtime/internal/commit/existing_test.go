//go:build unix

package commit

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/reducegen/reducegen/runtime/internal/disk"
)

func TestAMountPointIsRefusedBeforeTheJobRuns(t *testing.T) {
	_, err := Target{Mode: Replace}.inspect(disk.For(t.Context()), "/dev") // which only looks
	assert.ErrorContains(t, err, "it is a mount point")
}
