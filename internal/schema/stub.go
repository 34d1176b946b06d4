package schema

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// keyStub returns a file that declares the struct of one key, if the package
// names it in a declaration and so could not be checked without it.
func (c *checker) keyStub(files []*File, imports importer) *ast.File {
	for _, f := range files {
		for _, t := range f.Types {
			for _, k := range t.Keys {
				name := t.Name + k.Name + "Key"
				missed := slices.ContainsFunc(c.typeErrors, func(e types.Error) bool { return e.Msg == "undefined: "+name })
				invalid := slices.ContainsFunc(k.Group, func(f KeyField) bool { return f.Shape.Any((*Shape).invalid) })
				if missed && !invalid && len(k.Group) > 1 {
					return c.parseStub(name, k, imports)
				}
			}
		}
	}
	return nil
}

func (c *checker) parseStub(name string, k *Key, imports importer) *ast.File {
	var header, fields strings.Builder
	qualifier := func(pkg *types.Package) string {
		if pkg == c.pkg {
			return ""
		}
		imports[pkg.Path()] = &packages.Package{Name: pkg.Name(), Types: pkg}
		alias := fmt.Sprint("_", header.Len())
		fmt.Fprintf(&header, "import %s %q\n", alias, pkg.Path())
		return alias
	}
	for _, f := range k.Group {
		fmt.Fprintf(&fields, "%s %s\n", f.Name, types.TypeString(f.Shape.Type, qualifier))
	}
	src := fmt.Sprintf("package %s\n%stype %s = struct {\n%s}", c.pkg.Name(), &header, name, &fields)
	stub, err := parser.ParseFile(c.fset, name, src, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	return stub
}
