package schema

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"
)

// neededImports returns the imports that the types, constants and method
// signatures of a file may refer to. The rest, such as a database driver, have
// no bearing on a shape, and would have to be compiled to be loaded.
func neededImports(file *ast.File) []string {
	qualifiers := map[string]bool{}
	visit := func(n ast.Node) bool {
		if sel, ok := n.(*ast.SelectorExpr); ok {
			if x, ok := sel.X.(*ast.Ident); ok {
				qualifiers[x.Name] = true
			}
		}
		return true
	}
	for _, decl := range file.Decls {
		if gen, ok := decl.(*ast.GenDecl); ok && gen.Tok != token.VAR {
			ast.Inspect(gen, visit)
		} else if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv != nil && fn.Name.Name == "Value" {
			ast.Inspect(fn.Type, visit)
		}
	}
	var needed, unnamed []string
	for _, spec := range file.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value)
		name := path.Base(importPath)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		switch {
		case importPath == "C":
		case qualifiers[name] || name == ".":
			needed = append(needed, importPath)
			delete(qualifiers, name)
		case spec.Name == nil:
			unnamed = append(unnamed, importPath)
		}
	}
	if len(qualifiers) > 0 { // some package is not named after its path
		return append(needed, unnamed...)
	}
	return needed
}

// An importer holds the packages that were loaded, by import path.
type importer map[string]*packages.Package

var errNotNeeded = errors.New("not needed")

func (imp importer) Import(path string) (*types.Package, error) {
	switch pkg := imp[path]; {
	case pkg == nil:
		return nil, errNotNeeded
	case pkg.Name == "" && len(pkg.Errors) > 0:
		return nil, errors.New(strings.Join(strings.Fields(pkg.Errors[0].Msg), " "))
	default:
		return pkg.Types, nil
	}
}
