package foreign

import (
	"testing"

	"github.com/reducegen/reducegen/testdata/laws"
)

func TestLaws(t *testing.T) {
	laws.Record(t, PaymentRecord)
	laws.Key(t, PaymentByClient, "Client", "-ID")
	laws.Key(t, PaymentByID, "ID", "-Client")
}
