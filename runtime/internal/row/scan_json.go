package row

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/reducegen/reducegen/runtime/internal/raw"
	"github.com/reducegen/reducegen/runtime/internal/word"
)

// maxDepth is how deep JSON values may lie inside one another.
const maxDepth = 200

var errTooDeep = fmt.Errorf("the value is nested more than %d deep", maxDepth)

// A scanner finds where JSON values end. Its methods take the index at which
// one starts and return that after it, or the length of the text once it has failed.
type scanner struct {
	text    string
	escaped bool // a string had a backslash
	err     error
}

func (s *scanner) fail(i int, expected string) int {
	switch {
	case s.err != nil:
	case i >= len(s.text):
		s.err = errors.New("the line ends inside a JSON value; put each record on one line, as jq -c does")
	default:
		s.err = fmt.Errorf("expected %s at byte %d, but found %s", expected, i+1, Show(s.text[i:]))
	}
	return len(s.text)
}

func (s *scanner) at(i int) byte {
	if uint(i) < uint(len(s.text)) {
		return s.text[i]
	}
	return 0
}

func (s *scanner) space(i int) int {
	for c := s.at(i); c == ' ' || c == '\t'; c = s.at(i) {
		i++
	}
	return i
}

// value has a short way for an integer or a string that ends within 16 bytes.
func (s *scanner) value(i, depth int) int {
	rest := s.text[i:]
	if lo, hi, ok := raw.Head(rest); ok && byte(lo) == '"' {
		if n := word.FirstOfTwo(endsString(lo)&^0xff, endsString(hi)); n < min(16, len(rest)) && rest[n] == '"' {
			return i + n + 1
		}
	} else if ok {
		if n := word.FirstOfTwo(nonDigits(lo), nonDigits(hi)); n > 0 && n < min(16, len(rest)) && (rest[n] == ',' || rest[n] == '}') {
			return i + n
		}
	}
	return s.otherValue(i, depth)
}

func endsString(w uint64) uint64 { return word.Equal(w, '"'*word.Ones) | word.Equal(w, '\\'*word.Ones) }

// nonDigits marks the first byte that is no digit, and perhaps later ones.
func nonDigits(w uint64) uint64 {
	w ^= '0' * word.Ones
	return (w + 0x76*word.Ones | w) & word.Highs
}

func (s *scanner) otherValue(i, depth int) int {
	switch c := s.at(i); {
	case c == '"':
		return s.string(i)
	case c-'0' < 10 || c == '-' && s.at(i+1) != 'I':
		return s.number(i)
	case c == '{' || c == '[':
		return s.items(i, depth+1, nil)
	}
	// Python writes the last three.
	for _, literal := range [...]string{"null", "true", "false", "NaN", "Infinity", "-Infinity"} {
		if strings.HasPrefix(s.text[i:], literal) {
			return i + len(literal)
		}
	}
	return s.fail(i, "a JSON value")
}

func (s *scanner) string(i int) int {
	text := s.text
	for i++; i < len(text); {
		var w uint64
		if len(text)-i >= 8 {
			w = word.Load(text[i:])
		} else {
			w = word.Short(text[i:])
		}
		marks := endsString(w)
		if marks == 0 {
			i += 8
			continue
		}
		if i += word.First(marks); text[i] == '"' {
			return i + 1
		}
		s.escaped = true
		i += 2
	}
	return s.fail(i, "")
}

func (s *scanner) number(i int) int {
	if s.at(i) == '-' {
		i++
	}
	if i = s.digits(i); s.at(i) == '.' {
		i = s.digits(i + 1)
	}
	if s.at(i)|0x20 != 'e' {
		return i
	}
	if i++; s.at(i) == '+' || s.at(i) == '-' {
		i++
	}
	return s.digits(i)
}

func (s *scanner) digits(start int) int {
	i := start
	if len(s.text)-i >= 8 {
		i += word.First(nonDigits(word.Load(s.text[i:])))
	}
	for s.at(i)-'0' < 10 {
		i++
	}
	if i == start {
		return s.fail(i, "a digit")
	}
	return i
}

// key passes a name and its colon. It returns the name with its quotes, and where the value starts.
func (s *scanner) key(i int) (string, int) {
	if s.at(i) != '"' {
		return `""`, s.fail(i, "a name in double quotes")
	}
	end := s.string(i)
	colon := s.space(end)
	if s.at(colon) != ':' {
		return `""`, s.fail(colon, "a colon")
	}
	return s.text[i:end], s.space(colon + 1)
}

// items passes an object or an array. If visit is set, it is given each item until it returns false.
func (s *scanner) items(i, depth int, visit func(key, value string) bool) int {
	if depth >= maxDepth {
		s.err = errTooDeep
		return len(s.text)
	}
	closer := s.text[i] + 2 // of either kind
	if i = s.space(i + 1); s.at(i) == closer {
		return i + 1
	}
	for {
		var key string
		if closer == '}' {
			key, i = s.key(i)
		}
		end := s.value(i, depth)
		if s.err != nil || visit != nil && !visit(key, s.text[i:end]) {
			return len(s.text)
		}
		switch i = s.space(end); s.at(i) {
		case closer:
			return i + 1
		case ',':
			i = s.space(i + 1)
		default:
			return s.fail(i, "a comma")
		}
	}
}

// unescape returns the text that stands between the quotes of a JSON string.
func unescape(s string) (string, bool) {
	slash := strings.IndexByte(s, '\\')
	if slash < 0 {
		return s, true
	}
	text := make([]byte, 0, len(s))
	for ; slash >= 0; slash = strings.IndexByte(s, '\\') {
		text, s = append(text, s[:slash]...), s[slash:]
		if letter := strings.IndexByte(escapeLetters, s[1]); letter >= 0 {
			text, s = append(text, escaped[letter]), s[2:]
			continue
		}
		r, size := codeUnit(s), len(`\u0000`)
		if utf16.IsSurrogate(r) {
			if r, size = utf16.DecodeRune(r, codeUnit(s[size:])), 2*size; r == utf8.RuneError {
				return "", false
			}
		}
		if r < 0 {
			return "", false
		}
		text, s = utf8.AppendRune(text, r), s[size:]
	}
	return raw.String(append(text, s...)), true
}

// codeUnit reads the \u escape that s starts with, or returns -1.
func codeUnit(s string) rune {
	if len(s) >= len(`\u0000`) && strings.HasPrefix(s, `\u`) {
		if n, err := strconv.ParseUint(s[2:6], 16, 16); err == nil {
			return rune(n)
		}
	}
	return -1
}
