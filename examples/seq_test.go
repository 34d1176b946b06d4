package examples_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/hadoop"
)

func TestSequenceFiles(t *testing.T) {
	text := hadoop.Text.Class
	for name, valueClass := range map[string]string{"wordcount": hadoop.Long.Class, "sessions": text, "sales": text, "sort": text} {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Join(t.TempDir(), "out")
			run(t, name, append(samples[name], "-out", "seq:"+dir)...)
			assert.Equal(t, read(t, name, "testdata", "want.tsv"), run(t, "seqcat", dir))

			header, err := hadoop.ReadHeader(t.Context(), dir)
			require.NoError(t, err)
			assert.Equal(t, []string{text, valueClass}, []string{header.KeyClass, header.ValueClass})
		})
	}
}
