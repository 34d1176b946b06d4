package templates

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/reducegen/reducegen/internal/schema"
)

// importPrefix sets the import paths apart from the type names in file.renames.
const importPrefix = "import "

// findClashes returns new names for the imports and the user's types that are
// hidden in src, by one of its local names or by a name in the user's package.
func (f *file) findClashes(src []byte) (map[string]string, error) {
	syntax, err := parser.ParseFile(token.NewFileSet(), f.model.Path, src, 0)
	if err != nil {
		return nil, fmt.Errorf("reducegen wrote bad code, which is a bug: %w", err)
	}
	for _, id := range syntax.Unresolved { //nolint:staticcheck // lexical scope is all that is asked
		if at, ok := f.model.Declared[id.Name]; ok && types.Universe.Lookup(id.Name) != nil {
			return nil, schema.Diagnostics{{Position: at, Message: id.Name + ": this hides a built-in that generated code needs; rename it"}}
		}
	}
	locals, renames := localNames(syntax), map[string]string{}
	for _, spec := range syntax.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value)
		name := f.packages[importPath]
		if spec.Name != nil {
			name = spec.Name.Name
		} else if name == "" {
			name = path.Base(importPath)
		}
		if locals[name] || f.taken(name) {
			renames[importPrefix+importPath] = f.name(name + "pkg")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f.spelled)) {
		if locals[name] {
			renames[name] = f.name(name, "type")
		}
	}
	return renames, nil
}

// localNames returns the parameters and variables of all the functions in a file.
func localNames(syntax *ast.File) map[string]bool {
	locals := map[string]bool{}
	ast.Inspect(syntax, func(n ast.Node) bool {
		id, isName := n.(*ast.Ident)
		if isName && id.Obj != nil && id.Obj.Kind == ast.Var { //nolint:staticcheck // as above
			locals[id.Name] = true
		}
		_, isStruct := n.(*ast.StructType) // whose fields hide nothing
		return !isStruct
	})
	return locals
}

func (f *file) importName(importPath, name string) {
	if _, renamed := f.renames[importPrefix+importPath]; !renamed {
		f.packages[importPath] = name
		f.out.ImportName(importPath, name)
	}
}

func (f *file) applyRenames() {
	for _, old := range slices.Sorted(maps.Keys(f.renames)) {
		name := f.renames[old]
		f.declared[name] = token.Position{}
		if importPath, ok := strings.CutPrefix(old, importPrefix); ok {
			f.out.ImportAlias(importPath, name)
			continue
		}
		f.declare(name+" stands in where a variable hides "+old+".", jen.Type().Id(name).Op("=").Id(old))
	}
}
