package schema

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A unit is the files that are type-checked together: a package with its own tests, or its external tests.
type unit struct {
	folder  *folder
	name    string
	path    string
	sources []*source
}

// units returns those that hold a directive.
func (f *folder) units() []*unit {
	var units []*unit
	for _, s := range f.sources {
		name := s.syntax.Name.Name
		known := slices.ContainsFunc(units, func(u *unit) bool { return u.name == name })
		if known || !s.active || len(s.annotated)+len(s.strays) == 0 {
			continue
		}
		u := &unit{folder: f, name: name, path: f.importPath}
		if s.isTest() && strings.HasSuffix(name, "_test") {
			u.path += "_test"
		}
		u.sources = slices.DeleteFunc(slices.Clone(f.sources), func(s *source) bool { return !s.active || s.syntax.Name.Name != name })
		units = append(units, u)
	}
	return units
}

func (u *unit) check(fset *token.FileSet, imports importer) ([]*File, Diagnostics) {
	c := u.newChecker(fset, imports, nil)
	files := u.build(c)
	// A field's type may be the struct of a key, which is only known now.
	for stubs := []*ast.File{}; ; {
		stub := c.keyStub(files, imports)
		if stub == nil {
			break
		}
		stubs = append(stubs, stub)
		c = u.newChecker(fset, imports, stubs)
		files = u.build(c)
	}
	declared := map[string]token.Position{}
	for name, pos := range c.declared {
		declared[name] = fset.Position(pos)
	}
	for _, f := range files {
		f.Declared = declared
	}
	return files, c.diagnostics
}

func (u *unit) newChecker(fset *token.FileSet, imports importer, stubs []*ast.File) *checker {
	c := &checker{fset: fset, declared: map[string]token.Pos{}, reported: map[*Field]bool{}}
	c.open = map[*types.Named]int{}
	syntax := slices.Clone(stubs)
	for _, s := range u.sources {
		syntax = append(syntax, s.syntax)
	}
	config := types.Config{Importer: imports, IgnoreFuncBodies: true, FakeImportC: true, Error: func(err error) {
		if e, ok := errors.AsType[types.Error](err); ok && !e.Soft && !strings.Contains(e.Msg, errNotNeeded.Error()) {
			c.typeErrors = append(c.typeErrors, e)
		}
	}}
	c.pkg, _ = config.Check(u.path, fset, syntax, nil) // errors matter only where they make a shape invalid
	for _, s := range u.folder.sources {
		if s.syntax.Name.Name != u.name {
			continue
		}
		for _, name := range s.names() {
			c.declared[name.Name] = name.Pos()
		}
	}
	return c
}

// build finds every shape first, as a directive needs to know which are recursive.
func (u *unit) build(c *checker) []*File {
	var files []*File
	comments := map[*Type][]*ast.Comment{}
	for _, s := range u.sources {
		for _, stray := range s.strays {
			c.errorf(stray.Pos(), "this directive is on no type; put it directly above one package-level type, with no blank line between")
		}
		for _, a := range s.annotated {
			t := c.newType(a.spec)
			if t == nil {
				continue
			}
			comments[t] = a.comments
			path := s.output(u.folder.sources)
			i := slices.IndexFunc(files, func(f *File) bool { return f.Path == path })
			if i < 0 {
				i, files = len(files), append(files, &File{Path: path, Constraint: s.constraint(), Package: c.pkg})
			}
			files[i].Types = append(files[i].Types, t)
		}
	}
	c.link()
	// The file that is always built comes first, so its names do not depend on the others.
	slices.SortStableFunc(files, func(a, b *File) int { return len(a.Path) - len(b.Path) })
	for _, f := range files {
		for _, t := range f.Types {
			c.check(t, comments[t])
		}
	}
	return files
}
