package input_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/internal/sample"
	"github.com/reducegen/reducegen/runtime/reduce"
)

func TestJSONLinesInAnyOrderAndSpacing(t *testing.T) {
	path := save(t, "in.jsonl", "\ufeff"+`{"region":"Z\u00fcrich","customer":1007,"day":"2026-03-14T00:00:00Z","quantity":2,"cents":2598}`+"\r\n\n"+
		` { "cents" : -4.5e2, "other": {"cents": [1, "}"]}, "quantity": "1", "day": "2025-11-20", "customer": 21, "region": "apac" } `)
	for _, run := range []reduce.Option{reduce.Workers(2), splitAt(1)} {
		got, err := collect(t.Context(), input.JSONLines(sample.OrderRecord, path), run)
		require.NoError(t, err)
		assert.Equal(t, orders, got)
	}
}

func TestNestedJSON(t *testing.T) {
	path := save(t, "in.jsonl", `{"_id":1,"tags":["a","b\n"],"scores":{"x":0.5},"by_year":{"2026":[{"city":"Oslo","zip_code":null}]},`+
		`"corner":[3,4],"raw":{"k": [1]},"parent":{"_id":2,"corner":[0,0],"raw":1},"private":"p"}`)
	got, err := collect(t.Context(), input.JSONLines(sample.DocumentRecord, path))
	require.NoError(t, err)
	assert.Equal(t, []sample.Document{{
		ID: 1, Tags: []string{"a", "b\n"}, Scores: map[string]float64{"x": 0.5}, ByYear: map[int][]sample.Address{2026: {{City: "Oslo"}}},
		Corner: [2]int{3, 4}, Raw: json.RawMessage(`{"k": [1]}`), Parent: &sample.Document{ID: 2, Raw: json.RawMessage("1")},
	}}, got)

	_, err = collect(t.Context(), input.CSV(sample.DocumentRecord, path))
	assert.ErrorContains(t, err, "Document.Tags")
}

func TestBadJSONIsNeverAZero(t *testing.T) {
	const good = `{"item":"pen","price":1}`
	for line, want := range map[string]string{
		`{"item":"pen"}`:                          `field "price": a number is needed, but it is missing or null; make the field a pointer`,
		`{"item":null,"price":1}`:                 `field "item": a string is needed, but it is missing or null`,
		`{"item":"pen","Price":1}`:                `(to read "Price", name it in a json tag)`,
		`{"item":7,"price":1}`:                    `field "item": "7" is not a string`,
		`{"item":"pen","price":true}`:             `field "price": "true" is not a number`,
		`{"item":"\ud800","price":1}`:             `holds a bad escape`,
		`{"item":"a","item":"b","price":1}`:       `field "item" is given twice`,
		`{"item":"pen","price":1`:                 `the line ends inside a JSON value`,
		good + good:                               `expected the end of the line at byte 25`,
		"[" + good + "]":                          `is not a JSON object; put one on each line`,
		`{"other":` + strings.Repeat("[", 10_000): `nested more than 200 deep`,
	} {
		got, rejects := skipping(t, input.JSONLines(sample.PriceRecord, save(t, "in.jsonl", good+"\n"+line+"\n"+good)))
		assert.Equal(t, []sample.Price{{Item: "pen", Price: 1}, {Item: "pen", Price: 1}}, got)
		require.Len(t, rejects, 1, line)
		assert.Equal(t, reject{"2", rejects[0].Reason, line}, rejects[0])
		assert.Contains(t, rejects[0].Reason, want)
	}
}
