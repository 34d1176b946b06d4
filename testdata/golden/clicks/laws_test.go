package clicks

import (
	"testing"

	"github.com/reducegen/reducegen/testdata/laws"
)

func TestLaws(t *testing.T) {
	laws.Record(t, ClickRecord)
	laws.Key(t, ClickByUser, "User", "At")
	laws.Key(t, ClickByPage, "URL,User", "-At")
}
