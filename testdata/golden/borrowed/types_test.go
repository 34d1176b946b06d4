package borrowed

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
)

func TestForms(t *testing.T) {
	const text = `id,created,"Price, EUR",note,home_city,payload,due,level` + "\n" + `1,03/01/2026,5,,Bonn,"{""a"":1}",May 2026,***` + "\n"
	var asCSV, asJSON strings.Builder
	for _, out := range []reduce.Output[Event]{
		output.CSV(EventRecord, "-", output.Stdout(&asCSV)),
		output.JSONLines(EventRecord, "-", output.Stdout(&asJSON)),
	} {
		_, err := reduce.Run(t.Context(), input.CSV(EventRecord, "-", input.Stdin(strings.NewReader(text))), out)
		require.NoError(t, err)
	}
	require.Equal(t, strings.Replace(text, "***", "3", 1), asCSV.String())
	require.JSONEq(t, `{"id":1,"created":"03/01/2026","price":5,"note":null,"address":{"city":"Bonn"},"payload":{"a":1},"due":"May 2026","level":true}`, asJSON.String())
}
