package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/reducegen/reducegen/runtime/hadoop"
	"github.com/reducegen/reducegen/runtime/hadoop/dataio"
)

// printers read each standard class as the text of its toString method.
var printers = byClass(
	printer(hadoop.Boolean, strconv.FormatBool),
	printer(hadoop.Byte, formatInt),
	printer(hadoop.Short, formatInt),
	printer(hadoop.Int, formatInt),
	printer(hadoop.Long, formatInt),
	printer(hadoop.VInt, formatInt),
	printer(hadoop.VLong, formatInt),
	printer(hadoop.Float, func(v float32) string { return formatFloat(float64(v), 32) }),
	printer(hadoop.Double, func(v float64) string { return formatFloat(v, 64) }),
	printer(hadoop.Text, formatText),
	printer(hadoop.Bytes, func(v []byte) string { return fmt.Sprintf("% x", v) }),
	printer(hadoop.Null, func(struct{}) string { return "(null)" }),
)

func printer[T any](w *hadoop.Writable[T], format func(T) string) *hadoop.Writable[string] {
	return &hadoop.Writable[string]{Class: w.Class, Read: func(in *dataio.Reader) string { return format(w.Read(in)) }}
}

func byClass(writables ...*hadoop.Writable[string]) map[string]*hadoop.Writable[string] {
	index := map[string]*hadoop.Writable[string]{}
	for _, w := range writables {
		index[w.Class] = w
	}
	return index
}

func formatInt[T int8 | int16 | int32 | int64](v T) string { return strconv.FormatInt(int64(v), 10) }

// formatText replaces what is not UTF-8, as Text does.
func formatText(v string) string {
	if !utf8.ValidString(v) {
		v, _ = unicode.UTF8.NewDecoder().String(v) // which replaces, and never fails
	}
	return v
}

// formatFloat is Java's Double.toString: 0.001, 9999999.0, 1.0E7, -Infinity.
func formatFloat(v float64, bits int) string {
	switch size := math.Abs(v); {
	case math.IsNaN(v):
		return "NaN"
	case math.IsInf(v, 1):
		return "Infinity"
	case math.IsInf(v, -1):
		return "-Infinity"
	case size == 0 || 1e-3 <= size && size < 1e7:
		return withFraction(v, 'f', bits)
	}
	digits, exponent, _ := strings.Cut(withFraction(v, 'E', bits), "E")
	power, _ := strconv.Atoi(exponent) // FormatFloat wrote it, with a sign and a leading zero
	return digits + "E" + strconv.Itoa(power)
}

// withFraction is the shortest form of v that has a digit after the point.
func withFraction(v float64, format byte, bits int) string {
	if text := strconv.FormatFloat(v, format, -1, bits); strings.Contains(text, ".") {
		return text
	}
	return strconv.FormatFloat(v, format, 1, bits)
}
