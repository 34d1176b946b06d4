package schema

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"
)

const directivePrefix = "//reducegen:"

// directives holds the syntax of each directive, and the method that adds it to the model.
var directives = map[string]syntax{
	"record":   {check: func(*checker, *Type, *directive) {}},
	"key":      {usage: "Name group=A,B order=C,-D", args: 1, options: []string{"group", "order"}, repeats: true, check: (*checker).key},
	"table":    {usage: "name key=A,B", args: 1, options: []string{"key"}, check: (*checker).table},
	"writable": {usage: "com.example.Class", args: 1, unnamed: true, check: (*checker).writable},
}

type syntax struct {
	usage   string
	args    int  // how many words come before the options
	unnamed bool // those words may be left out
	options []string
	repeats bool // a type may have several
	check   func(*checker, *Type, *directive)
}

// A directive is a comment whose syntax is right.
type directive struct {
	name    string
	usage   string // the right way to write it
	pos     token.Pos
	args    []word
	options map[string][]word // the items between the commas
}

// A word is part of a directive.
type word struct {
	text string
	pos  token.Pos
}

// cut is strings.Cut, keeping positions.
func (w word) cut(sep string) (before, after word, found bool) {
	b, a, found := strings.Cut(w.text, sep)
	return word{b, w.pos}, word{a, w.pos + token.Pos(len(b)+len(sep))}, found
}

func (w word) split(sep string) []word {
	var words []word
	for more := true; more; {
		var item word
		item, w, more = w.cut(sep)
		words = append(words, item)
	}
	return words
}

var (
	wordPattern   = regexp.MustCompile(`\S+`)
	attemptPrefix = regexp.MustCompile(`^(?://|/\*) ?\s*(?:go:|[+@])?(\w+)(\s*:\s*|\s+)(\w*)`)
)

// isDirective reports whether a comment is a directive, or was surely meant as one.
func isDirective(comment string) bool {
	if strings.HasPrefix(comment+":", directivePrefix) {
		return true
	}
	m := attemptPrefix.FindStringSubmatch(comment)
	if m == nil {
		return false
	}
	_, ours := closest(m[1], []string{"reducegen"})
	_, known := directives[m[3]]
	prose := strings.TrimSpace(m[2]) == "" && strings.HasPrefix(comment, "// ")
	return ours && !prose && (known || m[2] == ":" && m[3] != "")
}

// parseDirective returns nil if it has reported a mistake.
func (c *checker) parseDirective(t *Type, comment *ast.Comment) *directive {
	names := slices.Sorted(maps.Keys(directives))
	if !strings.HasPrefix(comment.Text, directivePrefix) || strings.HasPrefix(comment.Text, directivePrefix+" ") {
		var name string
		if m := attemptPrefix.FindStringSubmatch(comment.Text); m != nil {
			name, _ = closest(m[3], names)
		}
		c.errorf(comment.Pos(), "%s: this is not a directive as it is written; did you mean %s%s?", t.Name, directivePrefix, cmp.Or(name, "record"))
		return nil
	}
	text, _, _ := strings.Cut(comment.Text, " //")
	var words []word
	for _, at := range wordPattern.FindAllStringIndex(text, -1) {
		words = append(words, word{text[at[0]:at[1]], comment.Pos() + token.Pos(at[0])})
	}
	_, name, _ := words[0].cut(":")
	if _, ok := directives[name.text]; !ok {
		c.errorf(name.pos, "%s: unknown directive %q; %s", t.Name, name.text, suggest(name.text, names))
		return nil
	}
	d := &directive{name: name.text, pos: comment.Pos(), options: map[string][]word{}}
	d.usage = strings.TrimSpace(directivePrefix + d.name + " " + directives[d.name].usage)
	for _, w := range words[1:] {
		if problem := d.add(w); problem != "" { // what follows would only be misread
			c.errorf(w.pos, "%s: %s", t.Name, problem)
			return nil
		}
	}
	if len(d.args) < directives[d.name].args && !directives[d.name].unnamed {
		c.errorf(d.pos, "%s: the %s has no name; write %s", t.Name, d.name, d.usage)
		return nil
	}
	return d
}

func (d *directive) add(w word) (problem string) {
	syntax := directives[d.name]
	name, list, isOption := w.cut("=")
	items := list.split(",")
	switch {
	case !isOption && len(d.args) < syntax.args && len(d.options) == 0:
		d.args = append(d.args, w)
	case !isOption && slices.Contains(syntax.options, w.text):
		return fmt.Sprintf("%s needs its fields; write %[1]s=A,B with no spaces", w.text)
	case d.options["order"] != nil && strings.EqualFold(w.text, "desc"):
		return fmt.Sprintf("unexpected %q; for descending order, write - before the field", w.text)
	case !isOption || len(syntax.options) == 0:
		return fmt.Sprintf("unexpected %q; write %s", w.text, d.usage)
	case !slices.Contains(syntax.options, name.text):
		return fmt.Sprintf("unknown option %q; %s", name.text, suggest(name.text, syntax.options))
	case d.options[name.text] != nil:
		return fmt.Sprintf("%s= is given twice; list all its fields once, with commas", name.text)
	case slices.ContainsFunc(items, func(w word) bool { return w.text == "" }):
		return fmt.Sprintf("a field is missing from %s; list fields with commas and no spaces", w.text)
	default:
		d.options[name.text] = items
	}
	return ""
}
