// Package keys has arrays, slices and structs as key fields.
package keys

import "time"

type Stop struct {
	At   time.Time
	Code []byte
}

//reducegen:key ByHops group=Hops order=-Digest
//reducegen:key ByStops group=-Stops order=Names
//reducegen:key ByCorner group=-Corner,-Digest order=Marks
type Route struct {
	Hops   []uint16
	Digest [9]byte
	Stops  []Stop
	Names  [][]string
	Corner [2]float64
	Marks  []struct{}
}
