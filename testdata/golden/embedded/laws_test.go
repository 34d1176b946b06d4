package embedded

import (
	"testing"

	"github.com/reducegen/reducegen/testdata/laws"
)

func TestLaws(t *testing.T) {
	laws.Record(t, userRecord)
	laws.Key(t, userByCity, "Address.City", "Base.Created,ID")
	laws.Key(t, userByBase, "Base.ID,ID", "-Address")
	laws.Key(t, userByEditor, "Audit.Editor,-Work.Zip", "Work.City")
}
