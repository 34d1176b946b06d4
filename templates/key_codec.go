package templates

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/reducegen/reducegen/internal/schema"
)

// declareGetters writes a function for each field that a nil pointer can make absent.
func (k *keyEmitter) declareGetters() {
	k.getters = map[string]string{}
	for _, f := range k.Fields() {
		if f.Path.Pointers() == nil {
			continue
		}
		value := record.at(f.Path).value()
		if f.Shape != f.Path.Field().Shape {
			value = record.at(f.Path).address()
		}
		b := k.newBody(k.t.Name)
		b.when(reachable(f.Path), func() { b.add(code("field ="), value) })
		b.add(code("return field"))
		k.getters[f.Path.String()] = k.name("get", k.id, f.Name)
		b.function(k.getters[f.Path.String()], jen.Params(k.recordParam(k.t)), jen.Params(code("field").Add(k.typ(f.Shape.Type))))
	}
}

// reachable is the condition that no pointer on the way from the record to a field is nil.
func reachable(path schema.Path) jen.Code {
	var conditions []string
	for _, pointer := range path.Pointers() {
		conditions = append(conditions, record.at(pointer).String()+" != nil")
	}
	return jen.Id(strings.Join(conditions, " && "))
}

// get is the value of a key field, which may not be addressable.
func (k *keyEmitter) get(f schema.KeyField) place {
	if getter, ok := k.getters[f.Path.String()]; ok {
		return variable(getter + "(v)")
	}
	return record.at(f.Path)
}

func (k *keyEmitter) groupOf(name string) {
	result := k.get(k.Group[0]).value()
	if len(k.Group) > 1 {
		result = k.groupType().ValuesFunc(func(g *jen.Group) {
			for _, f := range k.Group {
				g.Add(entry(f.Name, k.get(f).value()))
			}
		})
	}
	b := k.newBody(k.t.Name)
	b.add(jen.Return(result))
	b.function(name, jen.Params(k.recordParam(k.t)), k.groupType())
}

func (k *keyEmitter) appendGroup(name string) {
	b := k.newBody(k.t.Name)
	for _, f := range k.Group {
		x := variable("group")
		if len(k.Group) > 1 {
			x = x.dot(f.Name)
		}
		b.writeKeyField(x, f)
	}
	b.returnDst()
	b.function(name, jen.Params(code("dst []byte"), code("group").Add(k.groupType())), code("[]byte"))
}

func (k *keyEmitter) groupLen(name string) {
	b := k.newBody(k.t.Name)
	b.add(code("k :="), codec("NewDecoder").Call(code("key")))
	for _, f := range k.Group {
		b.inDirection(f, func() { b.skipKey(f.Shape) })
	}
	b.add(code("return k.Offset()"))
	b.function(name, code("(key string) int"))
}

func (k *keyEmitter) appendKey(name string) {
	b := k.newBody(k.t.Name)
	groupEnd := "len(dst)"
	for i, f := range k.Fields() {
		if i == len(k.Group) {
			groupEnd = "groupEnd"
			b.add(code("groupEnd := len(dst)"))
		}
		x := k.get(f)
		if f.Path.Pointers() != nil {
			x = variable(fmt.Sprint("field", i+1))
			b.add(code("%s := %s", x, k.get(f)))
		}
		b.writeKeyField(x, f)
	}
	b.add(code("return dst, %s", groupEnd))
	b.function(name, jen.Params(code("dst []byte"), k.recordParam(k.t)), code("([]byte, int)"))
}

func (k *keyEmitter) appendValue(name string) {
	b := k.newBody(k.t.Name)
	for _, f := range k.Fields() {
		if f.Path.Pointers() == nil {
			b.writeRest(record.at(f.Path), f.Shape)
		}
	}
	k.others(k.t.Shape, nil, b.write)
	b.returnDst(jen.Nil())
	b.function(name, jen.Params(code("dst []byte"), k.recordParam(k.t)), code("([]byte, error)"))
}

func (k *keyEmitter) decode(name string) {
	b := k.newBody(k.t.Name)
	b.reset(k.t)
	b.add(code("k, d :="), codec("NewDecoder").Call(code("key")), code(","), codec("NewDecoder").Call(code("value")))
	for _, f := range k.Fields() {
		b.inDirection(f, func() {
			if f.Path.Pointers() == nil {
				b.readKey(record.at(f.Path), f.Shape)
			} else {
				b.skipKey(f.Shape) // the value holds all that is behind the pointer
			}
		})
	}
	k.others(k.t.Shape, nil, b.read)
	b.add(jen.Return(codec("FinishKey").Call(code("k, d, %q", k.t.Name+"."+k.Name))))
	b.function(name, jen.Params(code("key, value string"), k.recordParam(k.t)), code("error"))
}

// others visits the fields of the struct at parent that cannot be decoded from the key.
func (k *keyEmitter) others(s *schema.Shape, parent schema.Path, visit func(place, *schema.Shape)) {
	for _, field := range s.Fields {
		path := parent.With(field)
		i := slices.IndexFunc(k.Fields(), func(f schema.KeyField) bool { return f.Path.HasPrefix(path) && f.Path.Pointers() == nil })
		if i < 0 {
			visit(record.at(path), field.Shape)
		} else if len(k.Fields()[i].Path) > len(path) {
			k.others(field.Shape, path, visit)
		}
	}
}
