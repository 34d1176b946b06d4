// Package schema turns annotated Go types into one checked model, and reports
// every mistake in them. It never runs the code that it reads, and knows nothing
// of the code that is generated from the model.
package schema

import (
	"go/token"
	"go/types"
)

// A File is the model of one generated file.
type File struct {
	Path       string
	Constraint string // the expression of its //go:build line, if it needs one
	Package    *types.Package
	Types      []*Type // in source order

	// Declared holds the package-level names that are in use, under any build
	// tags. The files of one package share it.
	Declared map[string]token.Position
}

// A Type is an annotated struct type.
type Type struct {
	Name   string
	Pos    token.Pos
	GoType types.Type // as declared, which may be an alias
	Shape  *Shape

	Keys     []*Key
	Table    *Table
	Writable *Writable
}
