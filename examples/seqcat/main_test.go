package main

import (
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/internal/hadoopjvm"
	"github.com/reducegen/reducegen/runtime/hadoop"
	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/reduce"
)

const fixtures = "../../runtime/hadoop/testdata/seq/"

func TestPrintsWhatHadoopPrints(t *testing.T) {
	paths, err := filepath.Glob(fixtures + "*.seq")
	require.NoError(t, err)
	paths = append(paths, awkward(t))
	// The shell insists on a core-site.xml.
	fsText := []string{"-Xbootclasspath/a:testdata", "org.apache.hadoop.fs.FsShell", "-text"}
	var got strings.Builder
	for _, path := range paths {
		if !strings.Contains(path, "composite") {
			fsText = append(fsText, path)
			require.NoError(t, cat(t.Context(), &got, path))
		}
	}
	assert.Equal(t, strings.Split(hadoopjvm.Run(t, fsText...), "\n"), strings.Split(got.String(), "\n"))
}

// awkward writes a file of what the fixtures lack: broken UTF-8, and floats at the edges of each notation.
func awkward(t *testing.T) string {
	pairs := []hadoop.Pair[string, float64]{
		{Key: "\xff\xff", Value: 1e7}, {Key: "a\xc3", Value: 9999999}, {Key: "\xe6\x97.", Value: 0.001},
		{Key: "\xc0\x80", Value: -0.000999}, {Key: "\xf0\x9f\x98", Value: math.MaxFloat64}, {Value: math.SmallestNonzeroFloat64},
	}
	dir := filepath.Join(t.TempDir(), "out")
	_, err := reduce.Run(t.Context(), input.Seq(slices.Values(pairs)), hadoop.Output(hadoop.Text, hadoop.Double, dir))
	require.NoError(t, err)
	return filepath.Join(dir, "part-r-00000")
}

func TestFloatsPrintAsInJava(t *testing.T) {
	for want, v := range map[string]float64{
		"-0.0": math.Copysign(0, -1), "1.0": 1, "0.001": 0.001, "1.0E-4": 1e-4, "9999999.0": 9999999, "1.0E7": 1e7,
		"-1.25E10": -1.25e10, "4.9E-324": math.SmallestNonzeroFloat64, "NaN": math.NaN(), "-Infinity": math.Inf(-1),
	} {
		assert.Equal(t, want, formatFloat(v, 64))
	}
	assert.Equal(t, "0.1", formatFloat(float64(float32(0.1)), 32))
	assert.Equal(t, "1.4E-45", formatFloat(math.SmallestNonzeroFloat32, 32))
}

func TestOtherClassesAreNamed(t *testing.T) {
	assert.ErrorContains(t, cat(t.Context(), io.Discard, fixtures+"types-composite-int.seq"), `"HadoopFixtures$TextLong"`)
}
