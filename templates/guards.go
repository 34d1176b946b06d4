package templates

import (
	"go/types"

	"github.com/dave/jennifer/jen"

	"github.com/reducegen/reducegen/internal/schema"
)

// version is what generated code asks of the runtime. It goes up whenever that
// code starts to use something new there.
const version = 1

// guards writes the checks that stop a stale file from compiling. The compiler
// prints their names, and they come first because it stops at ten errors.
func (f *file) guards() {
	checks := []jen.Code{
		code("const thisFileIsTooOld_RunGoGenerate = %d -", version).Add(codec("MinVersion")),
		code("const thisFileIsTooNew_UpgradeReducegenInGoMod =").Add(codec("MaxVersion"), code("- %d", version)),
		code("const _, _ uint = thisFileIsTooOld_RunGoGenerate, thisFileIsTooNew_UpgradeReducegenInGoMod"),
	}
	seen := map[*schema.Shape]bool{}
	for _, t := range f.model.Types {
		t.Shape.Any(func(s *schema.Shape) bool {
			if !seen[s] && (s.Named() || s == t.Shape) {
				declared := s.Type
				if s == t.Shape {
					declared = t.GoType
				}
				checks = append(checks, f.guard(declared, s)...)
			}
			seen[s] = true
			return false
		})
	}
	f.declare("If this does not compile, a type has changed since the file was written: run go generate.",
		jen.Func().Id("_").Params().Block(checks...))
}

// guard checks that a type has the underlying type that it has now. Unlike a
// conversion, an assignment also compares tags.
func (f *file) guard(declared types.Type, s *schema.Shape) []jen.Code {
	if s.Kind == schema.Opaque || s.Kind == schema.Time || s.Kind == schema.Null || s.Is("time", "Duration") {
		return nil
	}
	sp := &speller{file: f, verbatim: true}
	name, underlying := sp.embedded(declared), sp.spell(s.Type.Underlying())
	if sp.failed {
		return nil
	}
	const param = "changed_RunGoGenerate"
	check := jen.Var().Id("_").Add(underlying).Op("=").Op("*").Id(param)
	if _, basic := s.Type.Underlying().(*types.Basic); basic {
		check = code("_ =").Parens(jen.Op("*").Add(underlying)).Call(jen.Id(param))
	}
	// Values writes the braces on one line, and gofmt breaks it if the check is long.
	return []jen.Code{code("_ = func").Params(jen.Id(param).Op("*").Add(name)).Values(check)}
}
