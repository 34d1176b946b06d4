package templates

import (
	"github.com/dave/jennifer/jen"

	"github.com/reducegen/reducegen/internal/schema"
)

// A place is an addressable expression in generated code, such as v.Tags[i].
// It leaves out the stars and parentheses that Go does not need.
type place struct {
	expr     string
	indirect bool // the place is *expr
}

// record is the parameter v, which points to the record.
var record = place{expr: "v", indirect: true}

func variable(name string) place { return place{expr: name} }

func (x place) String() string {
	if x.indirect {
		return "*" + x.expr
	}
	return x.expr
}

func (x place) value() *jen.Statement { return jen.Id(x.String()) }

func (x place) address() *jen.Statement {
	if x.indirect {
		return jen.Id(x.expr)
	}
	return jen.Id("&" + x.expr)
}

// dot selects a field or a method.
func (x place) dot(name string) place { return place{expr: operand(x.expr) + "." + name} }

func (x place) at(path schema.Path) place {
	for _, f := range path {
		x = x.dot(f.Name)
	}
	return x
}

func (x place) index(i string) place { return place{expr: operand(x.String()) + "[" + i + "]"} }

// elem is what the optional value at x holds, if it is present.
func (x place) elem(s *schema.Shape) place {
	switch {
	case s.Kind == schema.Null:
		return x.dot(s.Fields[0].Name)
	case s.Named(): // a named pointer lacks the methods of what it points to
		return place{expr: "(*" + x.String() + ")"}
	}
	return place{expr: x.String(), indirect: true}
}

// present is the condition that the optional value at x is there.
func (x place) present(s *schema.Shape) *jen.Statement {
	if s.Kind == schema.Null {
		return x.dot("Valid").value()
	}
	return code("%s != nil", x)
}

func operand(expr string) string {
	if expr[0] == '*' {
		return "(" + expr + ")"
	}
	return expr
}
