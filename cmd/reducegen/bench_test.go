package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// BenchmarkGenerate times generating for 200 types, and then compiling that package alone.
func BenchmarkGenerate(b *testing.B) {
	root, err := filepath.Abs("../..")
	require.NoError(b, err)
	const fields = "ID int64; User, URL string; At time.Time; Note *string; Score float64; Paid bool; Count int32"
	for _, c := range []struct{ name, directives string }{
		{"record", "//reducegen:record"},
		{"key+table", "//reducegen:key ByUser group=User order=At\n//reducegen:table rows key=ID"},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.Chdir(b.TempDir())
			require.NoError(b, writeModule(".", root))
			timed := func(name string, args ...string) time.Duration {
				start := time.Now()
				out, err := exec.CommandContext(b.Context(), name, args...).CombinedOutput()
				require.NoError(b, err, "%s", out)
				return time.Since(start)
			}
			timed("go", "build", "github.com/reducegen/reducegen/runtime/codec")
			var generating, compiling time.Duration
			for b.Loop() {
				src, unique := "package job\nimport \"time\"\n", time.Now().UnixNano() // so that no cache holds it
				for i := range 200 {
					src += fmt.Sprintf("%s\ntype T%d_%d struct{ %s }\n", c.directives, unique, i, strings.Replace(fields, "Count", fmt.Sprint("Count", i), 1))
				}
				require.NoError(b, os.WriteFile("types.go", []byte(src), 0o666))
				generating += timed("reducegen")
				compiling += timed("go", "build")
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(generating.Seconds()/float64(b.N), "s/generate")
			b.ReportMetric(compiling.Seconds()/float64(b.N), "s/compile")
		})
	}
}
