package templates

import (
	"fmt"

	"github.com/dave/jennifer/jen"
)

// A body collects the statements of a generated function.
type body struct {
	*file
	subject    string // what v is called in an error
	recursive  bool   // the function has the parameter depth
	statements []jen.Code
	loops      int
	usesErr    bool
	variables  map[string]bool
	last       appended
}

func (f *file) newBody(subject string) *body {
	return &body{file: f, subject: subject, variables: map[string]bool{}}
}

// assign returns := the first time that a variable in the function's own scope is set, and then =.
func (b *body) assign(name string) string {
	if b.variables[name] {
		return "="
	}
	b.variables[name] = true
	return ":="
}

// add appends one statement, made of the parts.
func (b *body) add(parts ...jen.Code) { b.statements = append(b.statements, jen.Add(parts...)) }

// block returns, in braces, the statements that fill adds.
func (b *body) block(fill func()) *jen.Statement {
	outer := b.statements
	b.statements = nil
	fill()
	inner := jen.Block(b.statements...)
	b.statements = outer
	return inner
}

// when adds an if statement.
func (b *body) when(condition jen.Code, then func()) { b.add(jen.If(condition), b.block(then)) }

// loop adds a for statement.
func (b *body) loop(clause jen.Code, each func()) {
	b.loops++
	b.add(jen.For(clause), b.block(each))
	b.loops--
}

// local numbers a variable that an enclosing loop may also have.
func (b *body) local(name string) string {
	if b.loops == 0 {
		return name
	}
	return fmt.Sprint(name, b.loops+1)
}

// each adds a loop over the elements of the array or slice at x.
func (b *body) each(x place, visit func(elem place)) {
	i := b.local("i")
	b.loop(code("%s := range %s", i, x), func() { visit(x.index(i)) })
}

// appended is the latest statement to set dst, and the call that it makes.
type appended struct{ statement, call jen.Code }

// sets adds dst = call.
func (b *body) sets(call jen.Code) {
	b.add(code("dst ="), call)
	b.last = appended{b.statements[len(b.statements)-1], call}
}

// returnDst adds return dst, and then any other results. A function that only
// sets dst once returns that call instead.
func (b *body) returnDst(others ...jen.Code) {
	var dst jen.Code = code("dst")
	if len(b.statements) == 1 && b.statements[0] == b.last.statement {
		b.statements, dst = nil, b.last.call
	}
	b.add(jen.Return(append([]jen.Code{dst}, others...)...))
}

// appends adds dst = codec.fn(dst, args...).
func (b *body) appends(fn string, args ...jen.Code) {
	b.sets(codec(fn).Call(append([]jen.Code{jen.Id("dst")}, args...)...))
}

// function declares the function that b is the body of.
func (b *body) function(name string, signature ...jen.Code) {
	if b.usesErr {
		b.statements = append([]jen.Code{code("var err error")}, b.statements...)
	}
	b.declare("", jen.Func().Id(name).Add(signature...).Block(b.statements...))
}
