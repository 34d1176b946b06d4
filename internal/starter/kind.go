package starter

import "github.com/reducegen/reducegen/runtime/codec"

// A kind is a type that a column may have.
type kind struct {
	goType, layout string
	read           func(r *codec.RowReader, i int) // as generated code would
}

var (
	integer = &kind{goType: "int64", read: func(r *codec.RowReader, i int) { r.Int64(i) }}
	float   = &kind{goType: "float64", read: func(r *codec.RowReader, i int) { r.Float64(i) }}
	boolean = &kind{goType: "bool", read: func(r *codec.RowReader, i int) { r.Bool(i) }}
	instant = &kind{goType: "time.Time", read: func(r *codec.RowReader, i int) { r.Time(i) }}
	text    = &kind{goType: "string"}
)

// kinds returns those to try, the best first. Layouts come in pairs, for a day
// or a month first, and before instant, which would take a mix of the two.
func kinds() []*kind {
	all := []*kind{integer, float, boolean}
	for _, clock := range []string{"", " 15:04", " 15:04:05", " 3:04 PM", " 3:04:05 PM"} {
		for _, date := range []string{"2/1/2006", "1/2/2006", "2-1-2006", "1-2-2006"} {
			layout := date + clock
			all = append(all, &kind{instant.goType, layout, func(r *codec.RowReader, i int) { r.TimeAs(i, layout) }})
		}
	}
	return append(all, instant)
}
