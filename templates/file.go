// Package templates turns the model of package schema into Go source, with one
// emitter to a file. It reads and writes no files, and every mistake in the
// user's types has been reported before it runs.
package templates

import (
	"bytes"
	"fmt"
	"go/token"
	"maps"
	"strconv"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"
	"golang.org/x/tools/imports"

	"github.com/reducegen/reducegen/internal/schema"
)

const codecPath = "github.com/reducegen/reducegen/runtime/codec"

// emitters write the declarations for one annotated type, in this order.
var emitters = []func(*file, *schema.Type){
	(*file).record,
	(*file).keys,
	(*file).table,
	(*file).writable,
}

// Render returns the source of a generated file, and adds the names that it
// declares to model.Declared.
func Render(model *schema.File) ([]byte, error) {
	f := newFile(model, nil)
	src, err := f.render()
	if err != nil {
		return nil, err
	}
	// Emitters name things naturally. The rare file in which a name is then hidden is written again.
	renames, err := f.findClashes(src)
	if err != nil {
		return nil, err
	}
	if len(renames) > 0 {
		f = newFile(model, renames)
		if src, err = f.render(); err != nil {
			return nil, err
		}
	}
	maps.Copy(model.Declared, f.declared)
	return imports.Process(model.Path, src, &imports.Options{FormatOnly: true, Comments: true, TabIndent: true, TabWidth: 8})
}

// A file is a generated file in the making.
type file struct {
	model    *schema.File
	out      *jen.File
	declared map[string]token.Position
	renames  map[string]string // new names for imports, by path, and for the user's types
	spelled  map[string]bool   // the user's types that the file names
	packages map[string]string // the names of imported packages, by path
	helpers  map[*schema.Shape]*helper
	pending  []*helper
	objects  map[*schema.Shape]*form // the JSON forms of nested structs
}

func newFile(model *schema.File, renames map[string]string) *file {
	f := &file{
		model:    model,
		out:      jen.NewFile(model.Package.Name()),
		declared: maps.Clone(model.Declared),
		renames:  renames,
		spelled:  map[string]bool{},
		packages: map[string]string{},
		helpers:  map[*schema.Shape]*helper{},
		objects:  map[*schema.Shape]*form{},
	}
	f.out.NoFormat = true
	f.out.HeaderComment(schema.Header)
	if model.Constraint != "" {
		f.out.HeaderComment("//go:build " + model.Constraint)
	}
	f.importName(codecPath, "codec")
	return f
}

func (f *file) render() ([]byte, error) {
	f.guards()
	f.applyRenames()
	for _, t := range f.model.Types {
		for _, emit := range emitters {
			emit(f, t)
		}
		f.pendingHelpers()
	}
	var src bytes.Buffer
	err := f.out.Render(&src)
	return src.Bytes(), err
}

// declare adds a declaration to the file, under its doc comment if it has one.
func (f *file) declare(doc string, decl jen.Code) {
	f.out.Line()
	for line := range strings.Lines(doc) {
		f.out.Comment(strings.TrimSuffix(line, "\n"))
	}
	f.out.Add(decl)
}

// name returns an unused package-level name made of the words: "parse" and "click" give parseClick.
func (f *file) name(verb string, words ...string) string {
	base := verb
	for _, w := range words {
		base += capitalize(w)
	}
	name := base
	for n := 2; f.taken(name); n++ {
		name = base + strconv.Itoa(n)
	}
	f.declared[name] = token.Position{}
	return name
}

func (f *file) taken(name string) bool {
	_, ok := f.declared[name]
	return ok
}

func capitalize(word string) string {
	runes := []rune(word)
	runes[0] = unicode.ToUpper(runes[0])
	return string(runes)
}

// codec refers to a name in package codec.
func codec(name string) *jen.Statement { return jen.Qual(codecPath, name) }

// code is a fragment of Go that names no import and no type of the user's.
func code(format string, args ...any) *jen.Statement { return jen.Id(fmt.Sprintf(format, args...)) }

// entry is one field of a struct literal.
func entry(name string, value jen.Code) jen.Code { return jen.Id(name).Op(":").Add(value) }

// literal is the braces of a composite literal that has one entry to a line.
func literal(entries ...jen.Code) *jen.Statement {
	return jen.Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}, entries...)
}
