package templates

import (
	"cmp"

	"github.com/dave/jennifer/jen"

	"github.com/reducegen/reducegen/internal/schema"
)

const (
	hadoopPath = "github.com/reducegen/reducegen/runtime/hadoop"
	dataioPath = hadoopPath + "/dataio"
)

func hadoop(name string) *jen.Statement { return jen.Qual(hadoopPath, name) }
func dataio(name string) *jen.Statement { return jen.Qual(dataioPath, name) }

// javaTypes holds the Go type that package dataio has for each form, and its bits if it is an integer.
var javaTypes = map[string]struct {
	name string
	bits int
}{
	"Byte": {"int8", 8}, "Short": {"int16", 16}, "Int": {"int32", 32}, "Long": {"int64", 64}, "VInt": {"int32", 32}, "VLong": {"int64", 64},
	"Boolean": {name: "bool"}, "Float": {name: "float32"}, "Double": {name: "float64"},
	"Text": {name: "string"}, "UTF": {name: "string"}, "Bytes": {name: "[]byte"}, "Time": {name: "time.Time"},
}

// writable writes TWritable, with a function for each method of the Java class.
func (f *file) writable(t *schema.Type) {
	if t.Writable == nil {
		return
	}
	f.importName(hadoopPath, "hadoop")
	f.importName(dataioPath, "dataio")
	root, v := t.Writable.Value, variable("v")
	param := jen.Id("v").Add(f.typ(t.GoType))
	b := f.newBody(t.Name)

	write := jen.Func().Params(code("out *").Add(dataio("Writer")), param).Add(b.block(func() { b.writeJava(v, root) }))
	read := jen.Func().Params(code("in *").Add(dataio("Reader"))).Params(param).Add(b.block(func() {
		b.readJava(v, root)
		b.add(code("return v"))
	}))
	hash := jen.Func().Params(param).Params(code("hash int32")).Add(b.block(func() {
		b.hashJava(v, root)
		b.add(code("return hash"))
	}))
	f.declare(t.Name+"Writable stores "+t.Name+" values as the Java class "+t.Writable.Class+" does.",
		jen.Var().Id(t.Name+"Writable").Op("=").Op("&").Add(hadoop("Writable")).Types(f.typ(t.GoType)).Add(literal(
			entry("Class", jen.Lit(t.Writable.Class)),
			entry("Write", write),
			entry("Read", read),
			entry("Compare", javaComparator(root)),
			entry("Hash", hash),
		)))
}

// eachJavaPart visits what the value at x is made of: its fields, its elements, or what it holds if it is present.
func (b *body) eachJavaPart(x place, v *schema.JavaValue, visit func(place, *schema.JavaValue)) {
	switch s := v.Shape; {
	case v.Empty() || s.Optional() && v.Parts[0].Empty():
	case s.Kind == schema.Struct:
		for _, field := range v.Parts {
			visit(x.dot(field.Field), field)
		}
	case s.Optional():
		b.when(x.present(s), func() { visit(x.elem(s), v.Parts[0]) })
	default:
		b.each(x, func(elem place) { visit(elem, v.Parts[0]) })
	}
}

func (b *body) writeJava(x place, v *schema.JavaValue) {
	if v.Form != "" {
		value := as(javaTypes[v.Form].name, x, v.Shape)
		if !fitsJava(v) {
			value = dataio("Fit").Types(jen.Id(javaTypes[v.Form].name)).Call(code("out"), x.value())
		}
		b.add(jen.Id("out." + v.Form).Call(value))
		return
	}
	if v.Shape.Optional() {
		b.add(code("out.Boolean").Call(x.present(v.Shape)))
	} else if v.Shape.Kind == schema.Slice {
		b.add(code("out.Count(len(%s))", x))
	}
	b.eachJavaPart(x, v, b.writeJava)
}

func (b *body) readJava(x place, v *schema.JavaValue) {
	switch s, value := v.Shape, code("in.%s()", v.Form); {
	case v.Form != "" && fitsGo(v):
		b.add(code("%s =", x), b.convert(s, javaTypes[v.Form].name, value))
	case v.Form != "":
		b.add(code("%s =", x), dataio("Fit").Types(b.typ(s.Type)).Call(code("in"), value))
	case s.Optional():
		b.when(code("in.Boolean()"), func() {
			if s.Kind == schema.Pointer {
				b.allocate(x, s)
			} else {
				b.add(code("%s = true", x.dot("Valid")))
			}
			b.readJava(x.elem(s), v.Parts[0])
		})
	default:
		if s.Kind == schema.Slice {
			b.add(code("%s =", x), jen.Make(b.typ(s.Type), code("in.Count()")))
		}
		b.eachJavaPart(x, v, b.readJava)
	}
}

// fitsJava reports whether the form of v holds every value of its type. A byte is its bits, as in a []byte.
func fitsJava(v *schema.JavaValue) bool {
	form, field := javaTypes[v.Form].bits, cmp.Or(v.Shape.Bits, 64)
	return form == 0 || field < form || field == form && (v.Shape.Kind == schema.Int || form == 8)
}

// fitsGo reports whether the type of v holds every value of its form, on every platform.
func fitsGo(v *schema.JavaValue) bool {
	form, field := javaTypes[v.Form].bits, cmp.Or(v.Shape.Bits, 32)
	return form == 0 || form <= field && (v.Shape.Kind == schema.Int || field == 8)
}

func (b *body) hashJava(x place, v *schema.JavaValue) {
	if v.Form == "" {
		b.eachJavaPart(x, v, b.hashJava)
		return
	}
	hash, value := hadoop(v.Form).Dot("Hash"), as(javaTypes[v.Form].name, x, v.Shape)
	switch v.Form {
	case "UTF":
		hash = dataio("HashUTF")
	case "Time":
		hash, value = hadoop("Long").Dot("Hash"), jen.Add(value, code(".UnixMilli()"))
	}
	b.add(code("hash = 31*hash +"), hash.Call(value))
}

// javaComparator returns a function of two readers.
func javaComparator(v *schema.JavaValue) *jen.Statement {
	switch v.Form {
	case "":
		return jen.Func().Params(code("a, b *").Add(dataio("Reader"))).Int().Block(jen.Return(compareJava(v)))
	case "UTF":
		return dataio("CompareUTF")
	case "Time":
		return hadoop("Long").Dot("Compare")
	}
	return hadoop(v.Form).Dot("Compare")
}

// compareJava returns an expression that compares the next values of a and b.
func compareJava(v *schema.JavaValue) jen.Code {
	readers := code("a, b")
	switch s := v.Shape; {
	case v.Form != "":
		return javaComparator(v).Call(readers)
	case v.Empty():
		return jen.Lit(0)
	case s.Optional():
		return dataio("CompareOptionals").Call(readers, javaComparator(v.Parts[0]))
	case s.Kind == schema.Slice:
		return dataio("CompareLists").Call(readers, javaComparator(v.Parts[0]))
	case s.Kind == schema.Array:
		return dataio("CompareArrays").Call(readers, jen.Lit(s.Len), javaComparator(v.Parts[0]))
	case len(v.Parts) == 1:
		return compareJava(v.Parts[0])
	}
	return jen.Qual("cmp", "Or").CustomFunc(jen.Options{Open: "(", Close: ")", Separator: ",", Multi: true}, func(g *jen.Group) {
		for _, field := range v.Parts {
			g.Add(compareJava(field))
		}
	})
}
