// Package containers has slices, arrays and maps.
package containers

type (
	Tags  []string
	Point struct{ X, Y int }
)

//reducegen:record
type Basket struct {
	Tags   Tags
	Grid   [][2]float32
	Hash   [4]byte
	Counts map[string]int
	Seen   map[Point]struct{}
	Index  map[int]map[string][]*Point
	Lines  *[]struct {
		SKU string
		Qty *[2]int
	}
}

// Hollow holds values that take no bytes.
//
//reducegen:record
type Hollow struct {
	None   [0]int
	Marks  []struct{}
	Lonely map[struct{}][0]string
}
