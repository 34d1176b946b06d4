package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var seed = flag.Uint64("seed", 1, "the seed of TestRandomShapes")

// TestRandomShapes generates for a package of random types, and holds the compiled result to the laws.
func TestRandomShapes(t *testing.T) {
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	t.Chdir(t.TempDir())
	require.NoError(t, writeModule(".", root))
	p := randomPackage{r: rand.New(rand.NewPCG(*seed, 0))}
	for i := range 24 {
		p.record(fmt.Sprint("R", i))
	}
	require.NoError(t, os.WriteFile("types.go", []byte(typesHeader+p.types.String()), 0o666))
	require.NoError(t, os.WriteFile("types_test.go", []byte(testHeader+p.checks.String()+"}\n"), 0o666))

	var out strings.Builder
	require.Zero(t, (&command{stdout: &out, stderr: &out}).main(nil), &out)
	goCommand(t, "test", "-vet=all")
}

const (
	typesHeader = `package job
import ("database/sql"; "math/big"; "net/netip"; "time"; "github.com/google/uuid"; "github.com/shopspring/decimal")
var _ = []any{sql.NullBool{}, big.Int{}, netip.Addr{}, time.Time{}, uuid.UUID{}, decimal.Decimal{}}
`
	testHeader = `package job
import ("testing"; "github.com/reducegen/reducegen/testdata/laws")
func TestLaws(t *testing.T) {
`
)

type randomPackage struct {
	r             *rand.Rand
	types, checks strings.Builder
	names         int
}

func (p *randomPackage) pick(choices ...string) string { return choices[p.r.IntN(len(choices))] }

func (p *randomPackage) name(prefix string) string {
	p.names++
	return fmt.Sprint(prefix, p.names)
}

// record declares a struct, of whose fields the first few are a key.
func (p *randomPackage) record(name string) {
	var fields, key []string
	for range 2 + p.r.IntN(3) {
		field := p.name(p.pick("F", "f"))
		path, typ := field, p.ordered(3)
		if p.r.IntN(4) == 0 {
			path, typ = path+".In", fmt.Sprintf("%sstruct{ Other %s; In %s }", p.pick("", "*"), p.unordered(name, 1), typ)
		}
		fields, key = append(fields, field+" "+typ), append(key, p.pick("", "-")+path)
	}
	for range p.r.IntN(4) {
		fields = append(fields, p.name("F")+" "+p.unordered(name, 3))
	}
	p.r.Shuffle(len(fields), func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
	cut := 1 + p.r.IntN(len(key)-1)
	group, order := strings.Join(key[:cut], ","), strings.Join(key[cut:], ",")
	renamed := ""
	for _, field := range key[:cut] {
		renamed += "," + field + ":" + p.name("G")
	}
	fmt.Fprintf(&p.types, "//reducegen:key K group=%s order=%s\ntype %s struct {\n%s\n}\n", renamed[1:], order, name, strings.Join(fields, "\n"))
	fmt.Fprintf(&p.checks, "laws.Record(t, %sRecord)\nlaws.Key(t, %[1]sK, %q, %q)\n", name, group, order)
}

func (p *randomPackage) scalar() string {
	return p.pick("bool", "int", "int8", "int16", "int32", "int64", "uint", "uint8", "uint16", "uint32", "uint64",
		"float32", "float64", "string", "string", "time.Time", "time.Duration", "uuid.UUID")
}

// ordered returns a type that can be part of a key.
func (p *randomPackage) ordered(depth int) string {
	if depth == 0 || p.r.IntN(3) == 0 {
		return p.pick(p.scalar(), p.scalar(), p.scalar(), p.pick("[]byte", "netip.Addr", "sql.NullString", "sql.NullTime"))
	}
	return p.compose(func() string { return p.ordered(depth - 1) })
}

// unordered returns any type, which may lead back to the record self.
func (p *randomPackage) unordered(self string, depth int) string {
	switch n := p.r.IntN(5); {
	case depth == 0 || n == 0:
		return p.pick(p.ordered(0), p.ordered(0), "complex64", "*big.Int", "decimal.Decimal", "struct{}", "*"+self, "[]"+self)
	case n == 1:
		return fmt.Sprintf("map[%s]%s", p.pick("string", "int8", "uuid.UUID", "[2]bool", "*int"), p.unordered(self, depth-1))
	}
	return p.compose(func() string { return p.unordered(self, depth-1) })
}

func (p *randomPackage) compose(part func() string) string {
	typ := fmt.Sprintf(p.pick("*%s", "[]%s", "[2]%s", "sql.Null[%s]", "%s"), part())
	if p.r.IntN(5) == 0 {
		typ = fmt.Sprintf("struct{ A %s; b %s }", typ, part())
	}
	// A type that is defined as one of these would lose the methods that encode it.
	if p.r.IntN(2) == 0 || typ == "netip.Addr" || typ == "decimal.Decimal" {
		return typ
	}
	name := p.name("N")
	if strings.HasPrefix(typ, "N") {
		typ = "= " + typ
	}
	fmt.Fprintf(&p.types, "type %s %s\n", name, typ)
	return name
}
