package reducetest_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/reducegen/reducegen/runtime/reducetest"
)

type failures struct {
	testing.TB
	text string
}

func (f *failures) Error(args ...any) { f.text += fmt.Sprint(args...) }
func (f *failures) Fatal(args ...any) { f.Error(args...) }

func TestCheckMergeFindsEachFault(t *testing.T) {
	samples := []Sale{{"east", 1}, {"west", 8}, {"east", 2}}
	for want, merge := range map[string]func(into *Sale, from Sale){
		"^$":                        func(into *Sale, from Sale) { into.Paid = max(into.Paid, from.Paid) },
		"^merge is not commutative": func(into *Sale, from Sale) { into.Paid = from.Paid },
		"^merge is not associative": func(into *Sale, from Sale) { into.Paid = (into.Paid + from.Paid) / 2 },
		"^merge changes the key":    func(into *Sale, from Sale) { into.Shop += from.Shop },
	} {
		got := &failures{TB: t}
		reducetest.CheckMerge(got, samples, SaleByShop, func(into *Sale, from Sale) error {
			merge(into, from)
			return nil
		})
		assert.Regexp(t, want, got.text)
	}
}

func TestCheckMergeNeedsSomethingToMerge(t *testing.T) {
	got := &failures{TB: t}
	reducetest.CheckMerge(got, []Sale{{"east", 1}, {"west", 8}}, SaleByShop, nil)
	assert.Contains(t, got.text, "no two samples share a group")
}
