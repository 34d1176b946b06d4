package templates

import (
	"go/types"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/reducegen/reducegen/internal/schema"
)

// typ spells a type, importing what it needs.
func (f *file) typ(t types.Type) *jen.Statement { return (&speller{file: f}).spell(t) }

// convert returns x as the type of s, given that x has the built-in type from.
func (f *file) convert(s *schema.Shape, from string, x jen.Code) jen.Code {
	if isPlain(s, from) {
		return x
	}
	return f.typ(s.Type).Call(x)
}

// as returns the value at x, whose shape is s, as the built-in type to, or as "time.Time".
func as(to string, x place, s *schema.Shape) jen.Code {
	switch {
	case isPlain(s, to):
		return x.value()
	case s.Kind == schema.Time:
		return jen.Qual("time", "Time").Call(x.value())
	}
	return jen.Id(to).Call(x.value())
}

// isPlain reports whether s and the built-in type can be assigned to each other.
func isPlain(s *schema.Shape, builtin string) bool {
	if basic, ok := s.Type.(*types.Basic); ok {
		return types.Typ[basic.Kind()].Name() == builtin // byte is uint8
	}
	return s.Kind == schema.Bytes && builtin == "[]byte" || s.Type.String() == builtin
}

// A speller writes types as Go source.
type speller struct {
	*file
	verbatim bool // no local can hide a name here, and aliases are seen through
	failed   bool // the type cannot be written in this package
}

func (sp *speller) spell(t types.Type) *jen.Statement {
	switch t := t.(type) {
	case *types.Basic:
		if t.Kind() == types.UnsafePointer {
			return jen.Qual("unsafe", "Pointer")
		}
		sp.failed = sp.failed || t.Kind() == types.Invalid
		return jen.Id(t.Name())
	case *types.Alias:
		if target := types.Unalias(t); !schema.Nameable(t, sp.model.Package) || sp.verbatim && t.Obj().Pkg() != nil && schema.Nameable(target, sp.model.Package) {
			return sp.spell(target)
		}
		return sp.named(t.Obj(), t.TypeArgs())
	case *types.Named:
		return sp.named(t.Obj(), t.TypeArgs())
	case *types.Pointer:
		return jen.Op("*").Add(sp.spell(t.Elem()))
	case *types.Slice:
		return jen.Index().Add(sp.spell(t.Elem()))
	case *types.Array:
		return jen.Index(code("%d", t.Len())).Add(sp.spell(t.Elem()))
	case *types.Map:
		return jen.Map(sp.spell(t.Key())).Add(sp.spell(t.Elem()))
	case *types.Chan:
		return jen.Id([...]string{types.SendRecv: "chan", types.SendOnly: "chan<-", types.RecvOnly: "<-chan"}[t.Dir()]).Add(sp.spell(t.Elem()))
	case *types.Struct:
		return sp.structure(t)
	case *types.Signature:
		return jen.Func().Add(sp.signature(t))
	case *types.Interface:
		return jen.InterfaceFunc(func(g *jen.Group) {
			for m := range t.Methods() {
				g.Add(sp.member(m), sp.signature(m.Signature()))
			}
		})
	}
	sp.failed = true
	return jen.Null()
}

func (sp *speller) named(obj *types.TypeName, args *types.TypeList) *jen.Statement {
	sp.failed = sp.failed || !schema.Nameable(obj.Type(), sp.model.Package)
	name := jen.Id(obj.Name())
	switch pkg := obj.Pkg(); {
	case pkg == nil:
	case pkg != sp.model.Package:
		sp.importName(pkg.Path(), pkg.Name())
		name = jen.Qual(pkg.Path(), obj.Name())
	case !sp.verbatim:
		sp.spelled[obj.Name()] = true
		if alias, ok := sp.renames[obj.Name()]; ok {
			name = jen.Id(alias)
		}
	}
	if args.Len() == 0 {
		return name
	}
	return name.TypesFunc(func(g *jen.Group) {
		for arg := range args.Types() {
			g.Add(sp.spell(arg))
		}
	})
}

func (sp *speller) structure(t *types.Struct) *jen.Statement {
	return jen.StructFunc(func(g *jen.Group) {
		for i := range t.NumFields() {
			v := t.Field(i)
			field := sp.member(v)
			if v.Embedded() {
				field = sp.embedded(v.Type())
			} else {
				field.Add(sp.spell(v.Type()))
			}
			if tag := t.Tag(i); strconv.CanBackquote(tag) && tag != "" {
				field.Id("`" + tag + "`")
			} else if tag != "" {
				field.Lit(tag)
			}
			g.Add(field)
		}
	})
}

// embedded keeps an alias, as it gives the field its name.
func (sp *speller) embedded(t types.Type) *jen.Statement {
	switch t := t.(type) {
	case *types.Pointer:
		return jen.Op("*").Add(sp.embedded(t.Elem()))
	case *types.Alias:
		return sp.named(t.Obj(), t.TypeArgs())
	}
	return sp.spell(t)
}

func (sp *speller) member(obj types.Object) *jen.Statement {
	sp.failed = sp.failed || !obj.Exported() && obj.Pkg() != sp.model.Package
	return jen.Id(obj.Name())
}

func (sp *speller) signature(t *types.Signature) *jen.Statement {
	var params, results []jen.Code
	for v := range t.Params().Variables() {
		if t.Variadic() && len(params) == t.Params().Len()-1 {
			params = append(params, jen.Op("...").Add(sp.spell(v.Type().(*types.Slice).Elem())))
		} else {
			params = append(params, sp.spell(v.Type()))
		}
	}
	for v := range t.Results().Variables() {
		results = append(results, sp.spell(v.Type()))
	}
	return jen.Params(params...).Params(results...)
}
