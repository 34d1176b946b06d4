package schema

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A checker builds the model of one package and collects its mistakes.
type checker struct {
	shaper
	fset        *token.FileSet
	typeErrors  []types.Error
	declared    map[string]token.Pos // package-level names, the user's and the generated
	reported    map[*Field]bool
	diagnostics Diagnostics
}

// errorf reports a mistake, as "Type.Field: cause; remedy".
func (c *checker) errorf(pos token.Pos, format string, args ...any) {
	c.diagnostics = append(c.diagnostics, Diagnostic{c.fset.Position(pos), fmt.Sprintf(format, args...)})
}

// fieldErrorf reports a mistake in a field of t, at the last place on its path that the user can edit.
func (c *checker) fieldErrorf(t *Type, path Path, format string, args ...any) {
	c.errorf(c.posOf(t, path), "%s.%s: %s", t.Name, path, fmt.Sprintf(format, args...))
}

func (c *checker) posOf(t *Type, path Path) token.Pos {
	for _, f := range slices.Backward(path) {
		if c.pkg.Scope().Innermost(f.Pos) != nil {
			return f.Pos
		}
	}
	return t.Pos
}

// declare claims the name of something that is generated for t, such as "ClickRecord".
func (c *checker) declare(t *Type, name string, pos token.Pos) {
	if other, taken := c.declared[name]; taken {
		c.errorf(pos, "%s: the generated name %s is already declared at %s; rename one of them", t.Name, name, c.brief(other))
		return
	}
	c.declared[name] = pos
}

// newType returns nil if spec cannot be a record.
func (c *checker) newType(spec *ast.TypeSpec) *Type {
	name := spec.Name.Name
	obj, ok := c.pkg.Scope().Lookup(name).(*types.TypeName)
	switch {
	case !ok || obj.Pos() != spec.Name.Pos():
		c.errorf(spec.Pos(), "%s: the name is blank or is declared twice; give the type a name of its own", name)
		return nil
	case spec.TypeParams != nil:
		c.errorf(spec.Pos(), "%s: a generic type has no single encoding; annotate an instance, as in type My%[1]s = %[1]s[int]", name)
		return nil
	}
	t := &Type{Name: name, Pos: spec.Pos(), GoType: obj.Type(), Shape: c.shapeOf(obj.Type())}
	if t.Shape.Kind == Opaque {
		// A record is made of its fields, whatever methods it has.
		t.Shape = &Shape{Type: t.Shape.Type}
		c.fill(t.Shape)
	}
	switch {
	case t.Shape.problem == doesNotCompile:
		c.errorf(t.Pos, "%s: %s", name, c.compileError(t.Pos))
		return nil
	case t.Shape.Kind != Struct:
		c.errorf(t.Pos, "%s: a record must be a struct whose fields this package can reach; make it a field of one", name)
		return nil
	}
	return t
}

// check adds to t what its directives ask for.
func (c *checker) check(t *Type, comments []*ast.Comment) {
	c.checkFields(t, t.Shape, nil, map[*Shape]bool{})
	c.declare(t, t.Name+"Record", t.Pos)
	seen := map[string]bool{}
	for _, comment := range comments {
		switch d := c.parseDirective(t, comment); {
		case d == nil:
		case seen[d.name] && !directives[d.name].repeats:
			c.errorf(d.pos, "%s: a type takes only one %s directive; remove this one", t.Name, d.name)
		default:
			seen[d.name] = true
			directives[d.name].check(c, t, d)
		}
	}
}

// checkFields reports each field under s that cannot be encoded, once in the package.
func (c *checker) checkFields(t *Type, s *Shape, path Path, seen map[*Shape]bool) {
	if s.Kind == Invalid {
		c.reportInvalid(t, s, path)
		return
	}
	if seen[s] && s.Named() {
		return
	}
	seen[s] = true
	if s.Kind != Struct {
		for _, child := range s.Children() {
			c.checkFields(t, child, path, seen)
		}
		return
	}
	for _, f := range s.Fields {
		c.checkTag(t, path.With(f))
		c.checkFields(t, f.Shape, path.With(f), seen)
	}
}

func (c *checker) reportInvalid(t *Type, s *Shape, path Path) {
	problem := s.problem
	if problem == doesNotCompile {
		problem = c.compileError(c.posOf(t, path))
	}
	if local := c.posOf(t, path) == path.Field().Pos; !local || !c.reported[path.Field()] {
		c.fieldErrorf(t, path, "%s", problem)
	}
	c.reported[path.Field()] = true
}

// compileError explains an invalid type at pos, by the type checker's error on that line or else its first.
func (c *checker) compileError(pos token.Pos) string {
	if len(c.typeErrors) == 0 {
		return doesNotCompile + "; generate or fix the package that declares it first"
	}
	i := slices.IndexFunc(c.typeErrors, func(e types.Error) bool { return c.brief(e.Pos) == c.brief(pos) })
	cause, _, _ := strings.Cut(c.typeErrors[max(i, 0)].Msg, "\n")
	return fmt.Sprintf("%s (%s); fix that first", doesNotCompile, cause)
}

// brief returns the file and line of pos, without the directory.
func (c *checker) brief(pos token.Pos) string {
	p := c.fset.Position(pos)
	return fmt.Sprintf("%s:%d", p.Filename[strings.LastIndexAny(p.Filename, `/\`)+1:], p.Line)
}
