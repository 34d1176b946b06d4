package reduce_test

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/reduce/internal/fixture"
)

// A model is a plan beside what slices say it yields.
type model struct {
	stream reduce.Stream[Row]
	rows   []Row
}

func TestRandomPlansMatchTheModel(t *testing.T) {
	for seed := range uint64(120) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 0))
			m := randomPlan(r, 1+r.IntN(4))
			for range 2 {
				got, _ := run(t, m.stream, reduce.Memory(1<<(16+r.IntN(9))), reduce.Workers(1+r.IntN(6)))
				require.Len(t, got, len(m.rows))
				for i, want := range m.rows {
					if !same(want, got[i]) {
						require.Equal(t, want, got[i], "record %d", i)
					}
				}
			}
		})
	}
}

func same(a, b Row) bool {
	_, offsetA := a.At.Zone()
	_, offsetB := b.At.Zone()
	return a.Name == b.Name && a.N == b.N && a.At.Equal(b.At) && offsetA == offsetB && compareOpt(a, b) == 0 &&
		math.Float64bits(a.Score) == math.Float64bits(b.Score) && string(a.Data) == string(b.Data)
}

func randomRows(r *rand.Rand) []Row {
	zones := []*time.Location{time.UTC, time.FixedZone("", 7200)}
	scores := []float64{0, math.Copysign(0, -1), -1.5, math.Inf(1), math.NaN()}
	prefix, spread := strings.Repeat("p", r.IntN(3)*r.IntN(20)), 1+r.IntN(5)
	rows := make([]Row, r.IntN(1+r.IntN(4000)))
	for i := range rows {
		name := make([]byte, r.IntN(spread))
		for j := range name {
			name[j] = "\x00\x01ab\xff"[r.IntN(5)]
		}
		rows[i] = Row{
			Name:  prefix + string(name),
			N:     r.IntN(1<<(3*spread)) - 4,
			At:    time.Unix(int64(r.IntN(4)), 0).In(zones[r.IntN(2)]),
			Score: scores[r.IntN(len(scores))],
			Data:  fmt.Append(nil, i),
		}
		if r.IntN(3) > 0 {
			rows[i].Opt = new(r.IntN(50))
		}
	}
	return rows
}

func compareName(a, b Row) int { return cmp.Compare(a.Name, b.Name) }
func compareN(a, b Row) int    { return cmp.Compare(a.N, b.N) }
func compareAt(a, b Row) int   { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Score, b.Score)) }
func unordered(_, _ Row) int   { return 0 }

func compareOpt(a, b Row) int {
	return cmp.Compare(*cmp.Or(a.Opt, new(math.MinInt)), *cmp.Or(b.Opt, new(math.MinInt)))
}

func down(compare func(a, b Row) int) func(a, b Row) int {
	return func(a, b Row) int { return compare(b, a) }
}

func randomPlan(r *rand.Rand, depth int) model {
	if depth == 0 {
		rows := randomRows(r)
		return model{from(rows), rows}
	}
	in := randomPlan(r, depth-1)
	other := func() model { // sometimes the same stream, so that a stage has two readers
		if r.IntN(3) == 0 {
			return in
		}
		return randomPlan(r, r.IntN(depth))
	}
	switch r.IntN(8) {
	case 0:
		b := other()
		return model{reduce.Concat(in.stream, b.stream), slices.Concat(in.rows, b.rows)}
	case 1:
		return repeated(in)
	case 2:
		return keyed[string]{fixture.RowByName, compareName, unordered}.randomVerb(r, in, other)
	case 3:
		return keyed[string]{fixture.RowByNameThenN, compareName, down(compareN)}.randomVerb(r, in, other)
	case 4:
		return keyed[int]{fixture.RowByN, compareN, compareName}.randomVerb(r, in, other)
	case 5:
		return keyed[fixture.RowByAtKey]{fixture.RowByAt, compareAt, unordered}.randomVerb(r, in, other)
	case 6:
		return keyed[string]{fixture.RowByNameDown, down(compareName), unordered}.randomVerb(r, in, other)
	}
	return keyed[*int]{fixture.RowByOpt, compareOpt, unordered}.randomVerb(r, in, other)
}

// repeated yields each row from none to two times.
func repeated(in model) (out model) {
	for _, row := range in.rows {
		out.rows = append(out.rows, slices.Repeat([]Row{row}, (row.N+4)%3)...)
	}
	out.stream = reduce.Map(in.stream, func(t *reduce.Task[Row], row Row) error {
		for range (row.N + 4) % 3 {
			t.Emit(row)
		}
		return nil
	})
	return out
}

type keyed[K any] struct {
	key          *codec.Key[K, Row]
	group, order func(a, b Row) int
}

func (k keyed[K]) sorted(rows []Row) []Row {
	return slices.SortedStableFunc(slices.Values(rows), func(a, b Row) int { return cmp.Or(k.group(a, b), k.order(a, b)) })
}

func (k keyed[K]) groups(rows []Row) (groups [][]Row) {
	for i, row := range k.sorted(rows) {
		if i == 0 || k.group(groups[len(groups)-1][0], row) != 0 {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], row)
	}
	return groups
}

// digest reads its values twice: all of them, and then as many as that tells it to.
func digest(emit func(Row), values iter.Seq[Row]) {
	n, passed := count(values), 0
	for row := range values {
		if passed++; passed > n-n%3 {
			break
		}
		row.N += n
		emit(row)
	}
}

func (k keyed[K]) randomVerb(r *rand.Rand, in model, other func() model) (out model) {
	switch verb := r.IntN(6); {
	case verb == 0:
		return model{reduce.Sort(in.stream, k.key), k.sorted(in.rows)}
	case verb == 1:
		n := r.IntN(1500)
		return model{reduce.Top(in.stream, k.key, n), k.sorted(in.rows)[:min(n, len(in.rows))]}
	case verb == 2 && !k.key.Ordered:
		return k.combined(in)
	case verb == 3:
		return k.joined(in, other())
	case verb == 4:
		out.stream = reduce.Groups(in.stream, k.key, 1+r.IntN(7), func(t *reduce.Task[Row], groups iter.Seq2[K, iter.Seq[Row]]) error {
			for _, values := range groups {
				digest(t.Emit, values)
			}
			return nil
		})
	default:
		out.stream = reduce.By(in.stream, k.key, func(t *reduce.Task[Row], _ K, values iter.Seq[Row]) error {
			digest(t.Emit, values)
			return nil
		})
	}
	for _, group := range k.groups(in.rows) {
		digest(func(row Row) { out.rows = append(out.rows, row) }, slices.Values(group))
	}
	return out
}

func (k keyed[K]) combined(in model) (out model) {
	merge := func(into *Row, from Row) error {
		into.N += from.N + 4
		if string(from.Data) > string(into.Data) {
			into.Data = from.Data
		}
		return nil
	}
	for _, group := range k.groups(in.rows) {
		for _, row := range group[1:] {
			_ = merge(&group[0], row)
		}
		out.rows = append(out.rows, group[0])
	}
	out.stream = reduce.Combine(in.stream, k.key, merge)
	return out
}

func (k keyed[K]) joined(a, b model) (out model) {
	// The first two of one side, each with the size of the other, read inside its loop; then the other's digest.
	pair := func(emit func(Row), as, bs iter.Seq[Row]) {
		passed := 0
		for row := range as {
			if passed++; passed > 2 {
				break
			}
			row.N += count(bs) + count(as)
			emit(row)
		}
		digest(emit, bs)
	}
	only := func(rows []Row, like Row) iter.Seq[Row] {
		first, _ := slices.BinarySearchFunc(rows, like, k.group)
		last := first
		for last < len(rows) && k.group(rows[last], like) == 0 {
			last++
		}
		return slices.Values(rows[first:last])
	}
	as, bs := k.sorted(a.rows), k.sorted(b.rows)
	for _, group := range k.groups(slices.Concat(as, bs)) {
		pair(func(row Row) { out.rows = append(out.rows, row) }, only(as, group[0]), only(bs, group[0]))
	}
	out.stream = reduce.Join(a.stream, k.key, b.stream, k.key, func(t *reduce.Task[Row], _ K, as, bs iter.Seq[Row]) error {
		pair(t.Emit, as, bs)
		return nil
	})
	return out
}
